"""The segments of the memory in which forbidden terms occur."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lexiloom.core.arrays import Array
from lexiloom.corpus.text import Text
from lexiloom.curation.curated import Summary
from lexiloom.formats.entries import Entry, Example, Quote, Status
from lexiloom.project.browsing.catalogue import Catalogue, Filter
from lexiloom.project.project import Project
from lexiloom.terms.termbase import EVIDENCE

TABLE = ("file", "line", "label", "language", "term", "forbidden", "use", "source", "target")


@dataclass(slots=True)
class Fault:
    """A forbidden term, and where it stands."""

    text: str
    language: str
    shown: str
    """The language that is quoted beside the first: its own, unless it is of the first."""
    entry: str = ""
    """The key of the entry that forbids it, unless it is forbidden whatever it translates."""
    head: str = ""
    accepted: Sequence[str] = ()
    """What to use, the preferred term first. Inside one of these, the term is no fault."""
    names: Sequence[str] = ()
    """If there are any, it is forbidden only where the source has one of them."""
    occurrences: Array | None = None
    """`EVIDENCE`, one for each segment. None until it is looked for, if word alignment has not found it."""

    @property
    def instead(self) -> str:
        return self.accepted[0] if self.accepted else ""

    @property
    def count(self) -> int:
        return 0 if self.occurrences is None else len(self.occurrences)


class ForbiddenTerms:
    """What the entries forbid. An entry is read again only once it has changed."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._known: dict[tuple[int, str], tuple[Summary | None, list[Fault]]] = {}
        self._everywhere: list[tuple[str, str]] = []

    def of(self, languages: Sequence[str]) -> list[Fault]:
        source, *targets = languages
        catalogue = self._catalogue
        forbidden = catalogue.editor.decisions.forbidden
        everywhere = [(language, text) for language in catalogue.languages[1:] for text in forbidden(language)]
        if everywhere != self._everywhere:
            self._everywhere, self._known = everywhere, {}
        faults = {(code, text, ""): Fault(text, code, code) for code, text in everywhere if code in targets}
        wanted = Filter(status=Status.FORBIDDEN, language=targets[0] if len(targets) == 1 else None)
        beside = (targets or [source])[0]
        for number in catalogue.select(wanted).tolist():
            summary, known = catalogue.summary(number), self._known.get((number, beside))
            if not summary or not known or known[0] is not summary:
                known = self._known[number, beside] = summary, list(self._read(number, beside))
            for fault in known[1]:
                if fault.language in languages and (fault.language, fault.text, "") not in faults:
                    faults.setdefault((fault.language, fault.text, fault.head), fault)
        return list(faults.values())

    def _read(self, number: int, beside: str) -> Iterator[Fault]:
        catalogue, source = self._catalogue, self._catalogue.languages[0]
        if not (entry := catalogue.entry(number)) or entry.head.status is Status.REJECTED:
            return
        senses = catalogue.senses(entry)
        for language in catalogue.languages:
            accepted = _with_status(entry, language, Status.ACCEPTED)
            # Nobody knows which sense a segment has, so what any of them accepts is right.
            right = {text for sense in senses for text in _with_status(sense, language, Status.ACCEPTED)}
            for text in (text for text in _with_status(entry, language, Status.FORBIDDEN) if text not in right):
                shown = beside if language == source else language
                fault = Fault(text, language, shown, catalogue.key(number), entry.head.text, accepted)
                if language != source:
                    fault.names = [name.text for name in entry.terms[source]]
                    found = catalogue.evidence.occurrences(catalogue.numbering.ranks(number), language, text)
                    fault.occurrences = _by_segment(found) if len(found) else None
                yield fault


def count_segments(faults: Iterable[Fault]) -> int:
    segments = [fault.occurrences["segment"] for fault in faults if fault.occurrences is not None]
    return len(np.unique(np.concatenate(segments))) if segments else 0


def _with_status(entry: Entry, language: str, status: Status) -> list[str]:
    return [term.text for term in entry.terms.get(language, ()) if term.status is status]


class Finder:
    """Looks in the text for the terms that a person or a glossary brought, in any inflection."""

    def __init__(self, project: Project, source: str) -> None:
        self.project, self.source = project, source
        self._spans: dict[str, dict[str, Array]] = {}

    def complete(self, faults: Sequence[Fault]) -> list[Fault]:
        """Return the faults that occur, the commonest first."""
        missing = [fault for fault in faults if fault.occurrences is None]
        self._locate(self.source, (name for fault in missing for name in fault.names))
        for language in {fault.language for fault in missing}:
            self._locate(language, (t for f in missing if f.language == language for t in (f.text, *f.accepted)))
        for fault in missing:
            fault.occurrences = self._occurrences(fault)
        return sorted((fault for fault in faults if fault.count), key=lambda fault: -fault.count)

    def examples(self, fault: Fault, first: int = 0, stop: int | None = None) -> list[Example]:
        source, target = self.project.text(self.source), self.project.text(fault.shown)
        records = [] if fault.occurrences is None else fault.occurrences[first:stop].tolist()
        origin = self.project.memory.origin
        return [
            Example(_quote(source, segment, start, length), _quote(target, segment, at, size), *origin(segment))
            for _, segment, start, at, length, size, _ in records
        ]

    def rows(self, faults: Iterable[Fault]) -> Iterator[Sequence[str | int]]:
        """Yield a row of `TABLE` for each segment."""
        for fault in faults:
            about = fault.language, fault.head, fault.text, fault.instead
            for source, target, file, line, label in self.examples(fault):
                yield file, line or "", label, *about, source.text, target.text

    def _occurrences(self, fault: Fault) -> Array:
        spans = self._spans[fault.language]
        found = spans[fault.text]
        for text in fault.accepted:
            found = found[~_are_inside(found, spans[text])]
        occurrences = np.zeros(len(found), EVIDENCE)
        side = "" if fault.language == self.source else "target_"
        occurrences["segment"] = found["segment"]
        occurrences[f"{side}start"], occurrences[f"{side}length"] = found["start"], found["length"]
        occurrences = _by_segment(occurrences)
        if fault.names:
            named = _by_segment(np.concatenate([self._spans[self.source][name] for name in fault.names]))
            _, kept, beside = np.intersect1d(occurrences["segment"], named["segment"], return_indices=True)
            occurrences = occurrences[kept]
            occurrences["start"], occurrences["length"] = named["start"][beside], named["length"][beside]
        return occurrences

    def _locate(self, language: str, texts: Iterable[str]) -> None:
        spans = self._spans.setdefault(language, {})
        if not (missing := sorted(set(texts) - spans.keys())):
            return
        from lexiloom.terms.spans import KeyIndex, locate

        side = self.project.side(language)
        keys, places = np.unique(side.read(missing)[0], return_inverse=True)
        everywhere = np.ones(len(self.project.memory), np.bool_)
        offsets, records = locate(side, KeyIndex.of(keys), everywhere, self.project.workers)
        spans |= {text: records[offsets[i] : offsets[i + 1]] for text, i in zip(missing, places.tolist(), strict=True)}


def _by_segment(occurrences: Array) -> Array:
    firsts: Array = occurrences[np.unique(occurrences["segment"], return_index=True)[1]]
    return firsts


def _are_inside(spans: Array, others: Array) -> Array:
    """Mark the spans that lie within one of the others. Both are in text order."""

    def bounds(listed: Array) -> tuple[Array, Array]:
        starts = listed["segment"].astype(np.int64) << 17 | listed["start"]
        return starts, starts + listed["length"]

    (starts, stops), (other_starts, other_stops) = bounds(spans), bounds(others)
    inside: Array = np.append(-1, other_stops)[np.searchsorted(other_starts, starts, "right")] >= stops
    return inside


def _quote(text: Text, segment: int, start: int, length: int) -> Quote:
    first = text.offsets[segment] + start
    bounds = (int(text.starts[first]), int(text.ends[first + length - 1])) if length else (0, 0)
    return Quote(text.segments[segment], *bounds)
