"""European patents: the EPO's `ep-patent-document` and MAREC's `patent-document`. Titles and claims are translated."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from lexiloom.formats.batches import Batch
from lexiloom.formats.cleaning import clean
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.readers.registry import PATENT_ROOTS
from lexiloom.formats.segments import Document
from lexiloom.formats.xml import Element, local_name, stream_units, take_if_new

_UNITS = ("B540", "invention-title", "claim")
_NAME_PARTS = ("country", "doc-number", "kind")
_INLINE = {"b", "i", "u", "o", "sub", "sup", "sub2", "sup2", "smallcaps"}
_FIGURES = {"chemistry", "maths", "tables", "img"}


@dataclass
class _Claim:
    line: int
    number: str
    text: str


@dataclass
class _Patent:
    name: str
    language: str
    title_line: int = 0
    titles: dict[str, str] = field(default_factory=dict)
    claim_sets: dict[str, list[list[_Claim]]] = field(default_factory=dict)
    """For each language. There are several sets where the claims differ from state to state."""


def read(reading: Reading) -> Iterator[Batch | Document]:
    for patent in _patents(reading):
        if titles := patent.titles:
            layout = tuple(titles), patent.language
            yield from reading.batches([(layout, [*titles.values()], patent.title_line, f"{patent.name} title")])
        for sets in zip_longest(*patent.claim_sets.values(), fillvalue=[]):
            versions = {language: claims for language, claims in zip(patent.claim_sets, sets, strict=True) if claims}
            for name, group in _pair(versions):
                paragraphs = {language: [c.text for c in claims if c.text] for language, claims in group.items()}
                line = next(iter(group.values()))[0].line
                yield from reading.document(paragraphs, patent.language, line, f"{patent.name} {name}", is_claim=True)


def _patents(reading: Reading) -> Iterator[_Patent]:
    patent, parent = _Patent("", ""), None
    for line, unit in stream_units(reading.path, _UNITS, reading.encoding, reading.broken):
        if unit.getparent() is not parent:
            ancestors = list(unit.iterancestors())
            parent, claims = ancestors[0], None
            root = next((ancestor for ancestor in ancestors if ancestor.tag in PATENT_ROOTS), None)
            if root is not None and take_if_new(root):
                yield patent
                patent = _Patent("".join(root.get(part, "") for part in _NAME_PARTS), root.get("lang", ""))
        if unit.tag == "claim":
            claims = claims or _claim_set(patent, ancestors)
            claims.append(_Claim(line, unit.get("num", "").lstrip("0"), _flatten(unit)))
            continue
        patent.title_line = patent.title_line or line
        if unit.tag == "B540":
            pairs = zip(unit.iter("B541"), unit.iter("B542"), strict=False)
            patent.titles.update((_flatten(language), _flatten(title)) for language, title in pairs)
        else:
            patent.titles.setdefault(unit.get("lang", ""), _flatten(unit))
    yield patent


def _claim_set(patent: _Patent, ancestors: list[Element]) -> list[_Claim]:
    """Return the set for the claims that have these ancestors. It may have begun in an earlier block."""
    language = next(filter(None, (ancestor.get("lang") for ancestor in ancestors)), "").lower()
    sets = patent.claim_sets.setdefault(language, [])
    if take_if_new(ancestors[0]) or not sets:
        sets.append([])
    return sets[-1]


def _pair(versions: dict[str, list[_Claim]]) -> Iterator[tuple[str, dict[str, list[_Claim]]]]:
    """Pair claims by number, else by position if each language has as many, else leave them to the aligner."""
    numbered = all(
        len({claim.number for claim in claims if claim.number.isdigit()}) == len(claims) for claims in versions.values()
    )
    if not numbered and len(set(map(len, versions.values()))) > 1:
        yield "claims", versions
        return
    groups: dict[str, dict[str, list[_Claim]]] = {}
    for language, claims in versions.items():
        for position, claim in enumerate(claims, 1):
            groups.setdefault(f"claim {claim.number if numbered else position}", {})[language] = [claim]
    yield from groups.items()


def _flatten(claim: Element) -> str:
    """Return the text, with spaces round all elements but inline ones."""
    pieces = [claim.text or ""]
    waiting: list[Element | str] = list(reversed(claim))
    while waiting:
        if isinstance(item := waiting.pop(), str):
            pieces.append(item)
            continue
        name = local_name(item)
        gap = "" if name in _INLINE else " "
        waiting.append(gap + (item.tail or ""))
        if name not in _FIGURES:
            pieces.append(gap + (item.text or ""))
            if len(item):
                waiting += reversed(item)
    return clean("".join(pieces))
