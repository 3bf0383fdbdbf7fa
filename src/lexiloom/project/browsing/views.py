"""Entries as a reviewer sees them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from lexiloom.formats.entries import USABLE, Entry, Status, Term
from lexiloom.project.browsing.evidence import Origin
from lexiloom.project.browsing.inconsistencies import Variants


@dataclass(slots=True)
class Variant:
    """A translation, or in the first language a synonym."""

    term: Term
    share: float
    """Of the occurrences of all the entry's terms in this language."""
    is_first: bool
    """It is the one to use, and the one that accepting the entry accepts."""
    departs: bool
    """Its occurrences are inconsistent with the one to use."""
    files: Sequence[Origin] = ()
    labels: Sequence[Origin] = ()


@dataclass(slots=True)
class EntryView:
    head: Term
    classes: Sequence[str]
    untranslatable: bool
    variants: dict[str, list[Variant]] = field(default_factory=dict)
    """By language, the most confident first and the typed ones last, so that no verdict changes their order."""
    cost: int = 0
    """The occurrences of the variants that depart."""


def views_of(entries: Sequence[Entry], by_language: Mapping[str, Variants]) -> list[EntryView]:
    views = [EntryView(entry.head, entry.classes, entry.untranslatable) for entry in entries]
    for place, (language, columns) in enumerate(by_language.items()):
        is_source, departures = place == 0, iter(columns.departures().tolist())
        for entry, view in zip(entries, views, strict=True):
            terms = entry.terms.get(language, ())
            total = sum(term.count for term in terms) or 1
            variants = []
            for rank, term in enumerate(terms):
                is_first, departs = rank == 0 and term.status in USABLE, next(departures) > 0 and not is_source
                variants.append(Variant(term, term.count / total, is_first, departs))
            view.variants[language] = sorted(variants[is_source:], key=_stable_place)
            view.cost += sum(variant.term.count for variant in variants if variant.departs)
    return views


def _stable_place(variant: Variant) -> tuple[float, str]:
    return -variant.term.confidence if variant.term.count else 0, variant.term.text


@dataclass(slots=True)
class Overview:
    languages: Sequence[str]
    counts: Mapping[Status, int]
    """How many entries have each status."""
    classes: Sequence[str]
    has_glossary: bool
    files: int
    folder: str
    """What the paths of all the files begin with."""
    revision: int
    """Grows with every decision and every undo."""
