"""A termbase whose terms carry what was found about them."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from lexiloom.core.arrays import Array, load_array
from lexiloom.corpus.memory import Memory
from lexiloom.formats.entries import ACRONYM, FULL_FORM, SPELLING, SYNONYM, Entry, Found, Term, VariantForm
from lexiloom.terms.findings.contexts import sentence_round
from lexiloom.terms.findings.grammar import GENDER_NAMES, PART_OF_SPEECH
from lexiloom.terms.findings.names import NameKind
from lexiloom.terms.termbase import Termbase

FACTS = np.dtype([("segment", "i4"), ("start", "u2"), ("end", "u2"), ("role", "u1"), ("gender", "u1")])
"""A term's context, with its characters there, its `Role` and its `Gender`."""


@dataclass(frozen=True)
class Findings:
    """What was found in one language. Heads are numbered by rank, and translations as in `Translations`."""

    language: str
    memory: Memory
    facts: Array
    definitions: Mapping[int, tuple[int, str]]
    """Each with its segment."""
    pairs: Mapping[str, Sequence[Sequence[str]]]
    """For each kind of variant, the terms that have one, each with it."""

    @cached_property
    def variants(self) -> Mapping[str, Sequence[VariantForm]]:
        found: dict[str, list[VariantForm]] = {}
        for kind, pairs in self.pairs.items():
            for term, variant in pairs:
                found.setdefault(term, []).append(VariantForm(variant, kind))
                found.setdefault(variant, []).append(VariantForm(term, FULL_FORM if kind == ACRONYM else kind))
        return found

    def about(self, number: int, text: str, name_kind: int = NameKind.NONE, *, with_context: bool = True) -> Found:
        segment, start, end, role, gender = self.facts.item(number)
        defining, definition = self.definitions.get(number, (0, ""))
        variants = self.variants.get(text, ())
        if not (with_context or definition or variants or name_kind):
            return _grammar_alone(role, gender)
        return Found(
            PART_OF_SPEECH.get(role, ""),
            "" if name_kind else GENDER_NAMES.get(gender, ""),
            sentence_round(self.memory.texts[self.language][segment], start, end) if with_context else "",
            self._source(segment) if with_context else "",
            definition,
            definition and self._source(defining),
            variants,
            name_kind != NameKind.NONE,
            name_kind == NameKind.COPY,
        )

    def _source(self, segment: int) -> str:
        file, line = self._file_names[self.memory.file_ids.item(segment)], self.memory.lines.item(segment)
        return f"{file}, line {line}" if file and line else file or f"segment {line}"

    @cached_property
    def _file_names(self) -> list[str]:
        """An export goes to other people, who need not see the folders of its maker."""
        return [file.replace("\\", "/").rpartition("/")[2] for file in self.memory.files]


@cache
def _grammar_alone(role: int, gender: int) -> Found:
    return Found(PART_OF_SPEECH.get(role, ""), GENDER_NAMES.get(gender, ""))


@dataclass(frozen=True)
class WholeTermbase(Termbase):
    """Every head has a context, and so has its best translation. `entry` gives one to the others too."""

    findings: Mapping[str, Findings] = field(default_factory=dict)
    ranks: Mapping[int, int] = field(default_factory=dict)
    """Leads from each of `rows` to its rank, as it was before any language was left out."""

    @classmethod
    def of(cls, termbase: Termbase, stated: Path, inferred: Path) -> Self:
        files = stated / "definitions.json", stated / "variants.json", inferred / "variants.json"
        defined, acronyms, others = (json.loads(file.read_bytes()) for file in files)
        findings = {
            code: Findings(
                code,
                termbase.memory,
                load_array(inferred / f"{code}.npy"),
                {number: (segment, text) for number, segment, text in defined[code]},
                _without_needless_synonyms(acronyms[code] | others[code]),
            )
            for code in termbase.languages
        }
        own: dict[str, Any] = {part.name: getattr(termbase, part.name) for part in fields(termbase)}
        return cls(**own, findings=findings, ranks={row: rank for rank, row in enumerate(termbase.rows.tolist())})

    def entry(self, index: int, examples: int = 0) -> Entry:
        return self._whole(super().entry(index, examples), self.rows.item(index), all_contexts=True)

    def entries(self, ranks: slice = slice(None)) -> Iterator[Entry]:
        return map(self._whole, super().entries(ranks), self.rows[ranks].tolist())

    def unlisted(self) -> Iterator[Entry]:
        """Yield the long forms that are no terms, such as those that occur once, with their acronyms."""
        findings, listed = self.findings[self.languages[0]], set(self.terms)
        for long in dict.fromkeys(long for long, _ in findings.pairs[ACRONYM] if long not in listed):
            yield Entry({findings.language: [Term(long, found=Found(variants=findings.variants[long]))]})

    def _whole(self, entry: Entry, row: int, all_contexts: bool = False) -> Entry:
        terms, kind = {}, self.name_kinds.item(row)
        for language, listed in entry.terms.items():
            about = self.findings[language].about
            if translations := self.translations.get(language):
                first = translations.offsets.item(row)
                terms[language] = [
                    _with(term, about(first + i, term.text, kind * (not i), with_context=all_contexts or not i))
                    for i, term in enumerate(listed)
                ]
            else:
                terms[language] = [_with(listed[0], about(self.ranks[row], listed[0].text, kind))]
        return Entry(terms, entry.score)


def _without_needless_synonyms(pairs: dict[str, list[list[str]]]) -> dict[str, list[list[str]]]:
    joined = set(map(frozenset, [*pairs[ACRONYM], *pairs[SPELLING]]))
    return pairs | {SYNONYM: [pair for pair in pairs.get(SYNONYM, ()) if frozenset(pair) not in joined]}


def _with(term: Term, found: Found) -> Term:
    """This is several times as quick as `dataclasses.replace`."""
    return Term(term.text, term.count, term.confidence, term.status, term.examples, term.details, term.forms, found)
