"""Entries as a reviewer sees them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lexiloom.formats.entries import USABLE, Entry, Status, Term
from lexiloom.project.browsing.catalogue import Catalogue
from lexiloom.project.browsing.evidence import Origin
from lexiloom.project.browsing.proposals import Proposal


@dataclass(slots=True)
class Variant:
    """A translation, or in the first language a synonym."""

    term: Term
    is_first: bool
    """It is the preferred one, or would be if the entry were accepted."""
    departs: bool = False
    """It is an undecided rival of the first."""
    is_trusted: bool = False
    """Exports hold it, although nobody has read it."""
    files: Sequence[Origin] = ()
    labels: Sequence[Origin] = ()


class Sense(NamedTuple):
    key: str
    gloss: str
    """Its first translation, or else its definition."""


@dataclass(slots=True)
class EntryView:
    key: str
    """What an editor finds it by."""
    head: Term
    status: Status
    """In the languages shown."""
    reviewed: Sequence[str]
    no_term: Sequence[str]
    classes: Sequence[str]
    untranslatable: bool
    senses: Sequence[Sense]
    """The entries with this head, if there are several."""
    sense: int
    """Its place among them, from 1, or else 0."""
    name_proposal: str
    """For a name or a copy."""
    proposals: Sequence[Proposal]
    """The entries that it may take in."""
    variants: dict[str, list[Variant]] = field(default_factory=dict)
    """By language, the most confident first and the typed ones last, so that no verdict changes their order."""
    costs: dict[str, int] = field(default_factory=dict)
    """By language, the occurrences of the variants that depart."""
    cost: int = 0
    """The sum of those."""


def views_of(catalogue: Catalogue, entries: Mapping[int, Entry], languages: Sequence[str]) -> list[EntryView]:
    """Show entries, given by their numbers, in some languages."""
    source, *targets = languages
    views = [_view(catalogue, number, entry, targets) for number, entry in entries.items()]
    ranks = [catalogue.numbering.ranks(number) for number in entries]
    for view, entry in zip(views, entries.values(), strict=True):
        view.variants[source] = [Variant(term, is_first=False) for term in sorted(entry.terms[source][1:], key=_text)]
    for language in targets:
        departures = iter(catalogue.figures.variants(list(entries.values()), ranks, language).departures().tolist())
        forms = catalogue.termbase.translations[language].forms
        for view, entry, listed in zip(views, entries.values(), ranks, strict=True):
            has_term = language not in entry.no_term
            variants = [
                Variant(term, has_term and place == 0 and term.status in USABLE, next(departures) > 0)
                for place, term in enumerate(entry.terms.get(language, ()))
            ]
            order = {forms[i]: i for i in catalogue.evidence.translations(listed, language)}
            view.variants[language] = sorted(variants, key=lambda variant: _stable_place(variant.term, order))
            view.costs[language] = sum(variant.term.count for variant in variants if variant.departs)
            view.cost += view.costs[language]
    return views


def _view(catalogue: Catalogue, number: int, entry: Entry, targets: Sequence[str]) -> EntryView:
    summary, senses = catalogue.summary(number), catalogue.senses(entry)
    return EntryView(
        catalogue.key(number),
        entry.head,
        summary.status_in(targets) if summary else entry.head.status,
        [language for language in targets if summary and language in summary.reviewed],
        [language for language in targets if language in entry.no_term],
        entry.classes,
        entry.untranslatable,
        [Sense(sense.id, _gloss(sense, targets)) for sense in senses],
        next((place for place, sense in enumerate(senses, 1) if sense.id == entry.id), 0),
        entry.proposal,
        catalogue.proposals.of(number),
    )


def _gloss(entry: Entry, targets: Sequence[str]) -> str:
    firsts = [term for language in targets for term in entry.terms.get(language, ())[:1] if term.status in USABLE]
    firsts.sort(key=lambda term: term.status is not Status.ACCEPTED)
    return firsts[0].text if firsts else entry.head.details.definition[:40]


def _text(term: Term) -> str:
    return term.text


def _stable_place(term: Term, extracted: Mapping[str, int]) -> tuple[float, float, str]:
    return -term.confidence if term.count else 1, extracted.get(term.text, float("inf")), term.text


@dataclass(slots=True)
class Overview:
    languages: Sequence[str]
    all_languages: Sequence[str]
    """The project's, also those that are not shown."""
    counts: Mapping[str, Mapping[Status, int]]
    """How many entries have each status: in each language, and under "" in all of them."""
    classes: Sequence[str]
    has_glossary: bool
    files: int
    folder: str
    """What the paths of all the files begin with."""
    revision: int
    """Grows with every decision and every undo."""
    layout: int
    """Grows whenever entries come or go."""
