"""XML of any size, a block at a time, such that a broken unit costs only itself.

Each piece of the text (see `xml_pieces`) is parsed on its own, behind the start tags of the elements that are open
there. A piece that does not parse is tried again unit by unit. The document type is never read, so no entity is ever
expanded or fetched.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple, TypeAlias

from lxml import etree

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import limits
from lexiloom.formats.cleaning import clean
from lexiloom.formats.decoding import count_lines, read_head
from lexiloom.formats.unpacking import read_blocks
from lexiloom.formats.xml_pieces import OPAQUE, PROLOG, Piece, cut_pieces, name_pattern

Element: TypeAlias = etree._Element
OnBroken = Callable[[int, str], None]
"""Takes the line and the cause."""

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_FORBIDDEN = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#(?:x0*(1?[\da-f]|fff[ef])|0*([12]?\d|3[01]));", re.I)
_CUT = "lexiloom-cut"
_SEEN = "lexiloom-seen"


class UnitRun(NamedTuple):
    """Some consecutive units, inside copies of their ancestors."""

    root: Element
    lines_before: int

    def line(self, element: Element) -> int:
        return self.lines_before + (element.sourceline or 1)


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def children(parent: Element) -> dict[str, Element]:
    """Return the first child with each local name."""
    found: dict[str, Element] = {}
    for child in parent:
        found.setdefault(local_name(child), child)
    return found


def take_if_new(ancestor: Element) -> bool:
    """Tell whether this is the first call for an element that encloses units, although each block has a copy of it."""
    is_new = ancestor.get(_SEEN) is None
    ancestor.set(_SEEN, "")
    return is_new


def root_name(path: Path) -> str | None:
    """Return the name of the root element, or None if the file is not XML."""
    match = PROLOG.match(read_head(path))
    return match[1] if match else None


def stream_runs(
    path: Path, names: Sequence[str], encoding: str | None = None, on_broken: OnBroken | None = None
) -> Iterator[UnitRun]:
    """Yield the units with one of the local `names`, some at a time. Each run lasts until the next is asked for.

    Without `on_broken`, a broken unit is an error.
    """
    parser = Parser(path, names, on_broken)
    for piece in cut_pieces(path, read_blocks(path), names, encoding):
        yield from parser.parse(piece)


def stream_units(
    path: Path, names: Sequence[str], encoding: str | None = None, on_broken: OnBroken | None = None
) -> Iterator[tuple[int, Element]]:
    """Like `stream_runs`, for the line and the element of each unit. It has its ancestors, but may lack siblings."""
    for run in stream_runs(path, names, encoding, on_broken):
        for unit in list(run.root.iter(*_tags(names))):
            yield run.line(unit), unit


def _tags(names: Sequence[str]) -> list[str]:
    return [f"{{*}}{name}" for name in names]


class _UnfinishedError(Exception):
    """The text stops inside a unit, a tag, a comment or a CDATA section."""


class Parser:
    """Parses the pieces of one file in order. Without `on_broken`, a broken unit is an error."""

    def __init__(self, path: Path, names: Sequence[str], on_broken: OnBroken | None = None) -> None:
        self.path, self.names, self.on_broken = path, names, on_broken or self._refuse
        self._opened = b""
        """The start tags of the elements that are open after the pieces so far."""
        name = name_pattern(names)
        self._edges = re.compile(rb"%b|(?P<start><%b(?=[\s>/]))|(?P<end></%b\s*>)" % (OPAQUE, name, name), re.DOTALL)

    def parse(self, piece: Piece) -> Iterator[UnitRun]:
        """Yield the blocks of a piece. Each can be used until the next is asked for."""
        data, lines, is_last = piece
        try:
            yield from self._block(data, lines)
        except (etree.XMLSyntaxError, _UnfinishedError):
            yield from self._parse_mended(mend(data), lines)
        if is_last and self._opened:
            self.on_broken(lines + count_lines(data) + 1, "the file ends too early")

    def _parse_mended(self, data: bytes, lines: int) -> Iterator[UnitRun]:
        with suppress(etree.XMLSyntaxError, _UnfinishedError):
            yield from self._block(data, lines)
            return
        edges = (m.start() if m["start"] else m.end() for m in self._edges.finditer(data) if m.lastgroup)
        for start, stop in pairwise([0, *edges, len(data)]):
            if (part := data[start:stop]).strip():
                yield from self._parse_part(part, lines)
            lines += part.count(b"\n")

    def _parse_part(self, data: bytes, lines: int) -> Iterator[UnitRun]:
        """Parse one unit, or what stands between two. The latter may name languages, so it is salvaged."""
        try:
            yield from self._block(data, lines)
            return
        except etree.XMLSyntaxError as error:
            self.on_broken(lines + (error.lineno or 1), re.sub(r",? line \d+(, column \d+)?", "", error.msg).strip())
        except _UnfinishedError:
            self.on_broken(lines + 1, "an element is not closed")
        if not any(edge.lastgroup for edge in self._edges.finditer(data)):
            with suppress(etree.XMLSyntaxError, _UnfinishedError):
                yield from self._block(data, lines, recover=True)

    def _block(self, data: bytes, lines: int, recover: bool = False) -> Iterator[UnitRun]:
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
        parser.feed(b"<lexiloom>%b%b<%b/>" % (self._opened, data, _CUT.encode()))
        cuts = [element for _, element in parser.read_events()]
        if not cuts:
            raise _UnfinishedError
        cut = cuts[-1]
        *ancestors, root = cut.iterancestors()
        if any(local_name(ancestor) in self.names for ancestor in ancestors):
            raise _UnfinishedError
        if len(ancestors) > limits.XML_DEPTH:
            raise LexiloomError(
                f"{self.path}, line {lines + 1}: elements are nested more than {limits.XML_DEPTH} deep, "
                "which is the limit: export the file again"
            )
        (ancestors or [root])[0].remove(cut)
        yield UnitRun(root, lines)
        self._opened = "".join(map(_start_tag, reversed(ancestors))).encode()  # with the attributes that a reader added
        # A pull parser and its tree refer to each other, and the garbage collector cannot see their size.
        etree.strip_elements(root, *_tags(self.names))

    def _refuse(self, line: int, cause: str) -> None:
        raise LexiloomError(
            f"{self.path}, line {line}: this is not well-formed XML ({cause}): mend it or export it again"
        )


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


def mend(data: bytes) -> bytes:
    """Replace the characters that XML forbids, and references to them, with what they are in clean text."""

    def replacement(match: re.Match[str]) -> str:
        code = int(match[1], 16) if match[1] else int(match[2]) if match[2] else ord(match[0])
        return clean(f"({chr(code)})")[1:-1]

    return _FORBIDDEN.sub(replacement, data.decode()).encode()
