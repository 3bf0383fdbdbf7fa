"""XML of any size, a block at a time, such that a broken unit costs only itself.

The text is cut after a unit's end tag, and each block is parsed on its own, behind the start tags of the elements
that are open there. A block that does not parse is tried again unit by unit. The document type is never read, so no
entity is ever expanded or fetched.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple, TypeAlias

from lxml import etree

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import limits
from lexiloom.formats.decoding import clean, decode, read_blocks, read_head

Element: TypeAlias = etree._Element
OnBroken = Callable[[int, str], None]
"""Takes the line and the cause."""

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_DECLARATION = re.compile(rb"""\A\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)""")
_PROLOG = re.compile(
    r"(?:[\s\ufeff]+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+(?=<(?:[\w.-]+:)?([\w.-]+))", re.DOTALL
)
_FORBIDDEN = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#(?:x0*(1?[\da-f]|fff[ef])|0*([12]?\d|3[01]));", re.I)
_CUT = "lexiloom-cut"
_SEEN = "lexiloom-seen"


class Block(NamedTuple):
    """Some consecutive units, inside copies of their ancestors."""

    root: Element
    lines_before: int

    def line(self, element: Element) -> int:
        return self.lines_before + (element.sourceline or 1)


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def take_if_new(ancestor: Element) -> bool:
    """Tell whether this is the first call for an element that encloses units, although each block has a copy of it."""
    is_new = ancestor.get(_SEEN) is None
    ancestor.set(_SEEN, "")
    return is_new


def root_name(path: Path) -> str | None:
    """Return the name of the root element, or None if the file is not XML."""
    match = _PROLOG.match(read_head(path))
    return match[1] if match else None


def stream_units(
    path: Path, names: Sequence[str], encoding: str | None = None, on_broken: OnBroken | None = None
) -> Iterator[tuple[int, Element]]:
    """Yield the line and the element of each unit with one of the local `names`.

    Until the next is asked for, a unit has its ancestors and their attributes. It may lack its siblings. Without
    `on_broken`, a broken unit is an error.
    """
    for block in stream_blocks(path, names, encoding, on_broken):
        for unit in list(block.root.iter(*(f"{{*}}{name}" for name in names))):
            yield block.line(unit), unit


def stream_blocks(
    path: Path, names: Sequence[str], encoding: str | None = None, on_broken: OnBroken | None = None
) -> Iterator[Block]:
    """Like `stream_units`, for readers that do some of their work on many units at once."""
    return parse_blocks(path, read_blocks(path), names, encoding, on_broken)


def parse_blocks(
    path: Path,
    data: Iterable[bytes],
    names: Sequence[str],
    encoding: str | None = None,
    on_broken: OnBroken | None = None,
) -> Iterator[Block]:
    """Like `stream_blocks`, for bytes that come from inside the file at `path`."""

    def refuse(line: int, cause: str) -> None:
        raise LexiloomError(f"{path}, line {line}: this is not well-formed XML ({cause}): mend it or export it again")

    texts = decode(path, data, encoding, _DECLARATION)
    head = next(texts)
    if not (prolog := _PROLOG.match(head)):
        raise LexiloomError(f"{path} is {'not XML' if head.strip() else 'empty'}: export it again")
    parser = _BlockParser(path, names, prolog[0].count("\n"), on_broken or refuse)
    pending: list[str] = []
    size = tried = 0
    for text in chain([head[prolog.end() :]], texts):
        cut = parser.last_cut(text) if size >= 2 * tried else 0  # waiting for twice as much keeps retries linear
        if cut and (blocks := parser.parse("".join([*pending, text[:cut]]))) is not None:
            for block in blocks:
                yield block
                # A pull parser and its tree refer to each other, and the garbage collector cannot see their size.
                etree.strip_elements(block.root, *(f"{{*}}{name}" for name in names))
            pending, size, tried = [text[cut:]], len(text) - cut, 0
            continue
        tried = size + cut if cut else tried
        pending.append(text)
        size += len(text)
        if size > limits.XML_UNIT_CHARACTERS:
            raise LexiloomError(
                f"{path}, line {parser.lines + 1}: no {names[-1]} ends within {limits.XML_UNIT_CHARACTERS:,} "
                "characters, which is the limit: export the file again"
            )
    yield from parser.finish("".join(pending))


class _UnfinishedError(Exception):
    """The text stops inside a unit, a tag, a comment or a CDATA section."""


class _BlockParser:
    def __init__(self, path: Path, names: Sequence[str], lines: int, on_broken: OnBroken) -> None:
        self.path, self.names, self.lines, self.on_broken = path, names, lines, on_broken
        self.open: list[Element] = []
        name = rf"(?:[\w.-]+:)?(?:{'|'.join(names)})"
        self.up_to_last_end = re.compile(rf".*</{name}\s*>", re.DOTALL)
        self.start = re.compile(rf"<{name}[\s>/]")
        self.edges = re.compile(
            rf"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)|(?P<start><{name}(?=[\s>/]))|(?P<end></{name}\s*>)",
            re.DOTALL,
        )

    def last_cut(self, text: str) -> int:
        match = self.up_to_last_end.match(text)
        return match.end() if match else 0

    def parse(self, text: str) -> Iterable[Block] | None:
        """Return the blocks of `text`, or None if it cannot be cut where it ends."""
        with suppress(etree.XMLSyntaxError, _UnfinishedError):
            return [self._parse(text)]
        text = _mend(text)
        with suppress(etree.XMLSyntaxError, _UnfinishedError):
            return [self._parse(text)]
        is_in_comment = not any(edge["end"] and edge.end() == len(text) for edge in self.edges.finditer(text))
        return None if is_in_comment else self._parse_apart(text)

    def finish(self, text: str) -> Iterator[Block]:
        yield from self._parse_apart(_mend(text))
        if self.open:
            self.on_broken(self.lines + 1, "the file ends too early")

    def _parse_apart(self, text: str) -> Iterator[Block]:
        edges = (m.start() if m["start"] else m.end() for m in self.edges.finditer(text) if m.lastgroup)
        for start, stop in pairwise([0, *edges, len(text)]):
            piece = text[start:stop]
            if piece.strip():
                yield from self._parse_piece(piece)
            else:
                self.lines += piece.count("\n")

    def _parse_piece(self, text: str) -> Iterator[Block]:
        """Parse one unit, or what stands between two. The latter may name languages, so it is salvaged."""
        lines = self.lines
        try:
            yield self._parse(text)
            return
        except etree.XMLSyntaxError as error:
            self.on_broken(lines + (error.lineno or 1), re.sub(r",? line \d+(, column \d+)?", "", error.msg).strip())
        except _UnfinishedError:
            self.on_broken(lines + 1, "an element is not closed")
        if not self.start.match(text) and not self.last_cut(text):
            with suppress(etree.XMLSyntaxError, _UnfinishedError):
                yield self._parse(text, recover=True)
        self.lines = lines + text.count("\n")

    def _parse(self, text: str, recover: bool = False) -> Block:
        parser = etree.XMLPullParser(
            tag=f"{{*}}{_CUT}",
            recover=recover,
            huge_tree=True,
            resolve_entities=False,
            no_network=True,
            remove_comments=True,
            remove_pis=True,
            collect_ids=False,
        )
        # The outer element lets the root close, or a second one follow it, as in files joined with `cat`.
        parser.feed(f"<lexiloom>{''.join(map(_start_tag, self.open))}{text}<{_CUT}/>".encode())
        cuts = [element for _, element in parser.read_events()]
        if not cuts:
            raise _UnfinishedError
        cut = cuts[-1]
        *ancestors, root = cut.iterancestors()
        if any(local_name(ancestor) in self.names for ancestor in ancestors):
            raise _UnfinishedError
        if len(ancestors) > limits.XML_DEPTH:
            raise LexiloomError(
                f"{self.path}, line {self.lines + 1}: elements are nested more than {limits.XML_DEPTH} deep, "
                "which is the limit: export the file again"
            )
        (ancestors or [root])[0].remove(cut)
        block = Block(root, self.lines)
        self.open = ancestors[::-1]
        self.lines += text.count("\n")
        return block


def _start_tag(element: Element) -> str:
    name = f"{element.prefix}:{local_name(element)}" if element.prefix else local_name(element)
    attributes = "".join(
        f' {key}="{escape(value)}"'
        for key, value in chain(
            ((f"xmlns:{prefix}" if prefix else "xmlns", uri) for prefix, uri in element.nsmap.items()),
            ((key.replace(XML_LANG, "xml:lang"), value) for key, value in element.items()),
        )
        if "{" not in key
    )
    return f"<{name}{attributes}>"


def escape(value: str) -> str:
    return (
        value.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;").replace("\n", " ")
    )


def _mend(text: str) -> str:
    """Replace the characters that XML forbids, and references to them, with what they are in clean text."""

    def replacement(match: re.Match[str]) -> str:
        code = int(match[1], 16) if match[1] else int(match[2]) if match[2] else ord(match[0])
        return clean(f"({chr(code)})")[1:-1]

    return _FORBIDDEN.sub(replacement, text)
