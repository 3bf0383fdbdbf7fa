"""Growing semantic classes in a project."""

import difflib
import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.align.phrases.extraction import LONGEST_PHRASE
from lexiloom.bootstrap.classes import Examples, Grown, Member
from lexiloom.bootstrap.inventory import take_inventory
from lexiloom.bootstrap.listing import LEAST_SCORE, grow_by_vote
from lexiloom.bootstrap.network import Layer, Network, weave
from lexiloom.bootstrap.published import Parameters, PublishedMethods
from lexiloom.bootstrap.sheets import write_members
from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.formats.decoding import clean
from lexiloom.formats.entries import Status
from lexiloom.formats.writers.registry import FORMATS, write_entries
from lexiloom.project.curated import Curated
from lexiloom.project.decisions import Decisions
from lexiloom.project.decisions_fields import MAX_TERM_CHARACTERS, NO, YES, Field
from lexiloom.project.project import Project
from lexiloom.terms.spans import KeyIndex, count_keys
from lexiloom.text.forms import spelling_key
from lexiloom.text.languages import base_language

METHODS = ("vote", "basilisk", "consensus")
DEFAULT_SIZE = 500
_SMALL_CORPUS = 250_000  # tokens; below this, much of a class is words that occur once
_TABLES = ("tsv", "csv", "xlsx")
_NEAR_MATCHES = 3
_log = logging.getLogger("lexiloom")

Terms = list[tuple[str, str]]
"""Each with its language, which comes first."""


class Growth(NamedTuple):
    members: list[Member]
    """By class and language: the seeds, and then the learned terms in the order of learning."""
    missing: dict[str, list[str]]
    """Each seed that the corpus lacks, with the terms that are nearest to it."""
    stopped: dict[tuple[str, str], str]
    """Why a class has fewer terms in a language than were asked for."""


def grow(
    project: Project,
    seeds: Mapping[str, Sequence[str]] | None = None,
    languages: Sequence[str] | None = None,
    *,
    size: int = DEFAULT_SIZE,
    method: str = "vote",
    seed_language: str | None = None,
    min_score: float = LEAST_SCORE,
    parameters: Parameters = Parameters(),  # noqa: B008, it is immutable
    store: bool = True,
) -> Growth:
    """Learn up to `size` terms of each class in each language, and store the classes in the project's decisions.

    `seeds` has each class's examples, by default in the first of `languages`. Without it, the stored classes are grown
    again. `min_score` is for the method "vote", and `parameters` for the paper's two.
    """
    chosen = project.choose(languages)
    if method not in METHODS:
        raise LexiloomError(f"there is no method called {method!r}: choose one of {', '.join(METHODS)}")
    if method == "consensus" and len(chosen) < 2:
        raise LexiloomError(f"consensus takes two languages or more: name them, as in -l {','.join(project.languages)}")
    if size < 1:
        raise LexiloomError(f"a class cannot have {size} terms: ask for 1 or more")
    with Decisions(project.path) as decisions:
        language = project.choose([seed_language])[0] if seed_language else chosen[0]
        given = _given_seeds(seeds, language) if seeds else _stored_seeds(project, decisions)
        classes, missing = _examples(project, given, decisions)
        if method == "vote":
            lexicons = {language: project.side(language).lexicon for language in chosen}
            grown = grow_by_vote(_network(project), lexicons, classes, size, min_score)
        else:
            spoken = [language for examples in classes.values() for language in examples.seeds]
            grown = _published(project, [*chosen, *spoken], parameters).grow(method, classes, chosen, size)
        grown = {(name, language): grown[name, language] for name in classes for language in chosen}
        members = [member for each in grown.values() for member in each.members]
        if store:
            decisions.save_classes(given, _to_store(given, members, chosen, decisions))
    return Growth(members, missing, _stopped(grown, size))


def write_growth(
    project: Project, growth: Growth, path: StrPath, format: str | None = None, inputs: Iterable[StrPath] = ()
) -> None:
    """Write the table of terms or, in an export format such as `tbx`, the termbase entries of the stored classes."""
    inputs = [*inputs, *project.input_files, Decisions(project.path).path]
    by_extension = (name for name, known in FORMATS.items() if Path(path).suffix.lower() in known.extensions)
    if not format and next(by_extension, "tsv") in _TABLES:
        write_members(growth.members, path, inputs)
        return
    names, languages = ({member[i]: None for member in growth.members} for i in (0, 1))
    with Decisions(project.path) as decisions:
        curated = Curated(project.termbase([str(language) for language in languages]), decisions)
        entries = (entry for entry in curated.entries(decided=True) if names.keys() & entry.classes)
        write_entries(entries, path, curated.languages, format, inputs)


def _given_seeds(seeds: Mapping[str, Sequence[str]], language: str) -> dict[str, Terms]:
    given: dict[str, Terms] = {}
    for name, terms in seeds.items():
        texts = list(filter(spelling_key, map(clean, [terms] if isinstance(terms, str) else terms)))
        if not spelling_key(clean(name)) or not texts:
            raise LexiloomError(f"the class {name!r} needs a name and seeds: give ten or twenty examples of it")
        if len(longest := max(texts, key=len)) > MAX_TERM_CHARACTERS:
            raise LexiloomError(f"the seed {longest[:40]!r}... is too long: give one term a line")
        given.setdefault(clean(name), []).extend((language, text) for text in texts)
    return given


def _stored_seeds(project: Project, decisions: Decisions) -> dict[str, Terms]:
    if not (stored := decisions.seeds()):
        raise LexiloomError(f"{project.path} has no classes yet: give examples with --seeds CLASS=FILE")
    return stored


def _examples(
    project: Project, given: Mapping[str, Terms], decisions: Decisions
) -> tuple[dict[str, Examples], dict[str, list[str]]]:
    """Join the seeds with what was decided since. Also return the seeds that the corpus lacks."""
    rejected, sorted_in = _judged(decisions)
    classes, missing = {}, {}
    for name, terms in given.items():
        excluded = rejected + [term for term, value in sorted_in.get(name, {}).items() if value == NO]
        added = [term for term, value in sorted_in.get(name, {}).items() if value == YES]
        keys = {language: _keys(project, language, excluded)[0] for language in project.languages}
        seeds: dict[str, dict[int, str]] = {}
        absent = []
        for language in project.languages:
            found, texts = _keys(project, language, terms + added)
            for key, text, occurs in zip(found.tolist(), texts, _occur(project, language, found), strict=True):
                if not occurs and (language, text) in terms:
                    absent.append(text)
                    missing[text] = _near_matches(project, language, text)
                elif occurs and key not in keys[language]:
                    seeds.setdefault(language, {}).setdefault(key, text)
        if not seeds:
            raise LexiloomError(
                f"no seed of {name} is in the {terms[0][0]} text of {project.path} and not rejected: "
                "give terms that it has, or name the seeds' language with --seed-language"
                + "".join(f". Near {text}: {', '.join(missing[text])}" for text in absent[:2] if missing[text])
            )
        for text in absent:
            hint = f" Did you mean {' or '.join(missing[text])}?" if missing[text] else ""
            _log.warning(f"{name}: the corpus lacks the seed {text!r}.{hint}")
        classes[name] = Examples(seeds, keys)
    return classes, missing


def _judged(decisions: Decisions) -> tuple[Terms, dict[str, dict[tuple[str, str], str]]]:
    """Return the rejected terms, and by class the terms that were put into it or taken out of it."""
    records = sorted({record for records in decisions.by_key().values() for record in records})
    latest = {
        (row.language, row.key, row.field, row.other_language, row.other_key or row.other): row for row in records
    }
    rejected: Terms = []
    sorted_in: dict[str, dict[tuple[str, str], str]] = {}
    for row in latest.values():
        if row.field == Field.STATUS and row.value == Status.REJECTED:
            rejected.append((row.language, row.text))
        elif row.field == Field.CLASS:
            sorted_in.setdefault(row.other, {})[row.language, row.text] = row.value
    return rejected, sorted_in


def _keys(project: Project, language: str, terms: Terms) -> tuple[np.ndarray, list[str]]:
    texts = [text for other, text in terms if other == language]
    return project.side(language).read(texts)[0] if texts else np.zeros(0, np.uint64), texts


def _occur(project: Project, language: str, keys: np.ndarray) -> list[bool]:
    if not len(keys):
        return []
    side = project.side(language)
    counts = count_keys(side, KeyIndex.of(keys), np.ones(len(side.text), np.bool_), project.workers)
    return list(counts > 0)


def _near_matches(project: Project, language: str, seed: str) -> list[str]:
    termbase = project.termbase()
    terms = termbase.translations[language].forms if language in termbase.translations else termbase.terms
    by_case = {term.lower(): term for term in reversed(terms) if abs(len(term) - len(seed)) <= len(seed) // 3 + 1}
    near = [by_case[term] for term in difflib.get_close_matches(seed.lower(), by_case, _NEAR_MATCHES, 0.8)]
    last = f" {seed.lower().rpartition(' ')[2]}"
    same_head = (term for term in terms if f" {term.lower()}".endswith(last))
    return list(dict.fromkeys([*near, *same_head]))[:_NEAR_MATCHES]


def _network(project: Project) -> Network:
    """All of the project's languages vote, whichever are asked for."""
    first, *others = project.languages
    if project.manifest.min_count is None and len(project.text(first).ids) < _SMALL_CORPUS:
        project = Project(project.path, project.workers, replace(project.manifest, min_count=1))
    termbase = project.termbase()

    def make(folder: Path) -> None:
        usable = np.logical_or.reduce([project.links(first, other)[1] for other in others])
        weave(
            termbase,
            {language: project.side(language) for language in project.languages},
            usable,
            project.workers,
            folder,
        )

    folder = project.derive("heads", project.languages, make, project.settings)
    return Network({language: Layer.load(folder / language) for language in project.languages}, termbase.scores)


def _published(project: Project, languages: Sequence[str], parameters: Parameters) -> PublishedMethods:
    if parameters.term_language:
        [defining] = project.choose([parameters.term_language])
    else:
        defining = next((language for language in project.languages if base_language(language) == "de"), languages[0])
    others = [language for language in project.languages if language != defining]
    others = [language for language in others if language in languages] or others[:1]

    def make(folder: Path) -> None:
        bitexts = [project.bitext(defining, other) for other in others]
        take_inventory(bitexts, parameters.tag_filter, LONGEST_PHRASE, project.workers, folder)

    kind = "patterns" if parameters.tag_filter else "unfiltered-patterns"
    folder = project.derive(kind, [defining, *others], make, list(project.memory.digests.values()))
    sides = {language: project.side(language) for language in (defining, *others)}
    return PublishedMethods(folder, sides, parameters, project.workers)


def _to_store(
    given: Mapping[str, Terms], members: Sequence[Member], languages: Sequence[str], decisions: Decisions
) -> dict[str, Terms]:
    """The members in languages that were not grown now stay as they are."""
    stored = decisions.members()
    classes = {name: [term for term in stored.get(name, ()) if term[0] not in languages] for name in given}
    for member in members:
        classes[member.class_].append((member.language, member.term))
    return classes


def _stopped(grown: Mapping[tuple[str, str], Grown], size: int) -> dict[tuple[str, str], str]:
    stopped = {}
    by_reason: dict[tuple[str, str], list[str]] = {}
    for (name, language), (members, why) in grown.items():
        if (count := sum(member.round > 0 for member in members)) < size:
            stopped[name, language] = why
            by_reason.setdefault((name, why), []).append(f"{count:,} in {language}")
    for (name, why), counts in by_reason.items():
        _log.warning(f"{name} stopped short of {size:,} terms, at {', '.join(counts)}: {why}")
    return stopped
