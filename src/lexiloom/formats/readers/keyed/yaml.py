"""YAML, as Rails, Symfony and Hugo keep their strings. Every scalar is text, so `no` is not false."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import limits
from lexiloom.formats.decoding import read_text
from lexiloom.formats.readers.keyed.strings import KeyedString
from lexiloom.formats.readers.keyed.trees import Leaf, Tree, strings_of, too_deep, unfenced
from lexiloom.formats.readers.reading import Reading

if TYPE_CHECKING:
    from yaml import Event

_NO_TEXT = re.compile(r"|~|null|true|false|[-+\d.]+|:\w+")
"""What stands without quotes for nothing, a setting, a number or a Ruby symbol."""
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")


def read(reading: Reading) -> Iterator[KeyedString]:
    import yaml

    text = _UNPRINTABLE.sub(" ", unfenced(read_text(reading.path, reading.encoding)))
    try:
        documents = _trees(reading, yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        has_tab = "".join(text.split("\n")[line - 1 : line]).lstrip(" ").startswith("\t")
        remedy = "indent with spaces, not tabs" if has_tab else "mend it or export it again"
        raise LexiloomError(f"{reading.path}, line {line}: this is not YAML ({error.problem}): {remedy}") from None
    return (string for tree in documents for string in strings_of(reading, tree))


def _trees(reading: Reading, events: Iterable["Event"]) -> list[Tree]:
    """An alias only repeats text that has been read, so it is never expanded."""
    import yaml

    levels: list[list[Tree]] = [[]]
    in_mapping = [False]
    for event in events:
        if isinstance(event, yaml.CollectionStartEvent):
            levels.append([])
            in_mapping.append(isinstance(event, yaml.MappingStartEvent))
            if len(levels) > limits.KEY_DEPTH:
                raise too_deep(reading.path)
        elif isinstance(event, yaml.CollectionEndEvent):
            items = levels.pop()
            pairs = zip(items[::2], items[1::2], strict=False)
            levels[-1].append({k.text: item for k, item in pairs if isinstance(k, Leaf)} if in_mapping.pop() else items)
        elif isinstance(event, yaml.ScalarEvent):
            is_key = in_mapping[-1] and not len(levels[-1]) % 2
            is_text = is_key or event.style or not _NO_TEXT.fullmatch(event.value)
            levels[-1].append(Leaf(event.start_mark.line + 1, event.value) if is_text and event.start_mark else None)
        elif isinstance(event, yaml.AliasEvent):
            levels[-1].append(None)
    return levels[0]
