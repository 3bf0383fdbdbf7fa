"""How each stage of a project is made from the ones before it."""

import logging
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import numpy as np

from lexiloom.align.links import collect_links
from lexiloom.align.words.blocks import too_long
from lexiloom.align.words.grids import MAX_LENGTH
from lexiloom.align.words.pairs import distinct_translations
from lexiloom.align.words.parts import Parts, align_parts
from lexiloom.core.arrays import Bools, save_array
from lexiloom.core.errors import LexiloomError
from lexiloom.corpus.encode import encode
from lexiloom.corpus.text import Text
from lexiloom.lang.registry import language_of
from lexiloom.project.untranslated import untranslated_segments
from lexiloom.screening.judging import judge
from lexiloom.terms.extraction import extract_termbase
from lexiloom.terms.findings.finding import write_findings
from lexiloom.terms.projection import guess_roles, project_tags
from lexiloom.terms.spans import Side
from lexiloom.terms.termbase import Termbase

if TYPE_CHECKING:
    from lexiloom.project.project import Project


def make_text(project: "Project", language: str, folder: Path) -> None:
    encode(project.memory.texts[language], language, project.workers, folder)


def make_links(project: "Project", first: str, second: str, folder: Path) -> None:
    source, target = project.text(first), project.text(second)
    usable = usable_segments(source, target)
    if len(long := np.flatnonzero(usable & too_long(source, target))):
        file, line, _ = project.memory.origin(long[0])
        reason = f"Not aligned in {first}-{second}, over {MAX_LENGTH:,} tokens"
        logging.getLogger("lexiloom").warning("%s: %d (first at %s, line %d)", reason, len(long), file, line)
        usable[long] = False
    save_array(folder / "usable.npy", usable)
    with TemporaryDirectory(dir=folder) as scratch:
        left, right = (
            Parts.of(text, language_of(text.language).has_compounds, project.workers, Path(scratch, text.language))
            for text in (source, target)
        )
        collect_links(align_parts(left, right, project.workers, usable), folder)
        del left, right  # Windows removes no file that is mapped


def usable_segments(source: Text, target: Text) -> Bools:
    """Mark the segments that are evidence: with words in both languages, not copied, and the first of their kind."""
    left, right = source.fingerprints.view(np.int64), target.fingerprints.view(np.int64)
    usable: Bools = distinct_translations(left, right) & (left != 0) & (right != 0)
    return usable


def make_audit(project: "Project", first: str, second: str, folder: Path) -> None:
    judge(project.side(first), project.side(second), *project.links(first, second), project.workers).save(folder)


def make_tags(project: "Project", language: str, teacher: str, folder: Path) -> None:
    links, _ = project.links(language, teacher)
    tags, features = project_tags(project.text(language), project.text(teacher), links)
    save_array(folder / "tags.npy", tags)
    save_array(folder / "features.npy", features)


def load_side(project: "Project", language: str) -> Side:
    side = Side(project.tagged_text(language), project.lexicon(language))
    if language_of(language).is_tagged or project.teacher(language):
        return side
    return Side(side.text, guess_roles(side))


def make_termbase(project: "Project", languages: Sequence[str], folder: Path) -> None:
    source, *targets = languages
    bitexts = [project.bitext(source, target) for target in targets]
    if targets and not any(bitext.usable.any() for bitext in bitexts):
        raise LexiloomError(
            f"no terms found: nothing is translated from {source} into {' or '.join(targets)}. "
            "The segments lack one side, or have the same words on both"
        )
    alone = untranslated(project, source)
    if not extract_termbase(project.side(source), bitexts, alone, project.min_count, project.workers, folder):
        count = max(int(bitext.usable.sum()) for bitext in bitexts) if targets else int(alone.sum())
        where = f"with a translation in the {count:,} distinct translated" if targets else f"in the {count:,} distinct"
        raise LexiloomError(
            f"no terms found: no noun phrase occurs {project.min_count} times {where} segment{'s' * (count != 1)}. "
            "Give more text, or lower --min-count"
        )


def untranslated(project: "Project", language: str) -> Bools:
    """Mark the segments of a language that count although no other language of the project has them."""
    others = [other for other in project.languages if other != language]
    return untranslated_segments(project.text(language), project.memory, others)


def make_findings(project: "Project", termbase: Termbase, folder: Path) -> None:
    write_findings(termbase, {language: project.side(language) for language in termbase.languages}, folder)
