"""JSON, flat or nested, and Flutter's ARB. People leave comments and last commas in it, and that is borne."""

import json
import re
from collections.abc import Iterator

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import limits
from lexiloom.formats.decoding import read_text
from lexiloom.formats.readers.keyed.strings import KeyedString
from lexiloom.formats.readers.keyed.trees import Leaf, Tree, strings_of, too_deep, unfenced
from lexiloom.formats.readers.reading import Reading

_COMMENT = r"//[^\n]*+|/\*(?:[^*]|\*(?!/))*+(?:\*/|\Z)"
_TOKEN = re.compile(rf'("(?:[^"\\]++|\\.)*+(?:"|\\?\Z))|{_COMMENT}|,(?=(?:\s|{_COMMENT})*+[\]}}])', re.DOTALL)
"""Captures a string, or matches what JSON does not allow."""


def read(reading: Reading) -> Iterator[KeyedString]:
    tree = parse_json(reading)
    locale = tree.get("@@locale") if isinstance(tree, dict) else None
    return strings_of(reading, tree, locale.text if isinstance(locale, Leaf) else "")


def parse_json(reading: Reading) -> Tree:
    """The parser tells no places, so it is given the number of each string instead of the string."""
    text = unfenced(read_text(reading.path, reading.encoding))
    leaves: list[Leaf] = []
    decoder = json.JSONDecoder(strict=False)
    line, counted = 1, 0

    def numbered(token: re.Match[str]) -> str:
        nonlocal line, counted
        breaks = "\n" * token[0].count("\n")
        if not token[1]:
            return breaks
        line += text.count("\n", counted, counted := token.start())
        try:
            leaves.append(Leaf(line, decoder.decode(token[1])))
        except json.JSONDecodeError as error:
            raise _broken(reading, line + error.lineno - 1, error.msg) from None
        return f'"{len(leaves) - 1}"{breaks}'

    def restored(value: object, depth: int) -> Tree:
        if depth > limits.KEY_DEPTH:
            raise too_deep(reading.path)
        if isinstance(value, dict):
            return {leaves[int(key)].text: restored(item, depth + 1) for key, item in value.items()}
        if isinstance(value, list):
            return [restored(item, depth + 1) for item in value]
        return leaves[int(value)] if isinstance(value, str) else value if isinstance(value, bool) else None

    try:
        return restored(json.loads(_TOKEN.sub(numbered, text), parse_int=float), 0) if text.strip() else None
    except json.JSONDecodeError as error:
        raise _broken(reading, error.lineno, error.msg) from None
    except RecursionError:
        raise too_deep(reading.path) from None


def _broken(reading: Reading, line: int, cause: str) -> LexiloomError:
    return LexiloomError(f"{reading.path}, line {line}: this is not JSON ({cause}): mend it or export it again")
