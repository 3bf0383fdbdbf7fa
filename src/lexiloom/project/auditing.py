"""The segments that a build did not trust, and a memory without them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Bools, stretches
from lexiloom.core.files import StrPath
from lexiloom.formats.batches import in_batches
from lexiloom.formats.memories import write_batches
from lexiloom.formats.outputs import check_output
from lexiloom.formats.segments import Segment
from lexiloom.formats.writers.heading import Cell, Heading
from lexiloom.formats.writers.table import write_table
from lexiloom.project.project import Project, as_project
from lexiloom.screening.verdicts import Fault

SHIFTED = "shifted"
_STRETCH, _GAP = 8, 3
"""So many bad segments are named as a stretch, if no more than so many good ones stand between two of them."""
_STRETCHES_NAMED = 10


class Suspect(NamedTuple):
    """A segment whose text in one language was not trusted as it was read."""

    file: str
    line: int
    language: str
    kind: str
    """`misaligned`, `swapped`, `untranslated`, `wrong-language`, or `shifted` if it was put back in step."""
    score: float
    """How likely that is."""
    texts: Mapping[str, str]


def audit(
    project: Project | StrPath,
    path: StrPath | None = None,
    languages: Sequence[str] | None = None,
    *,
    clean: StrPath | None = None,
) -> list[Suspect]:
    """Return the segments that the build did not trust, by file and line, and write them as a table to `path`.

    `clean` gets the memory without the texts at fault, as TMX or a table.
    """
    project = as_project(project)
    chosen, memory, inputs = project.choose(languages), project.memory, project.input_files
    for output in filter(None, (path, clean)):
        check_output(output, inputs)
    found = dict.fromkeys(_shifted(project, chosen), (SHIFTED, 1.0))
    faults = _faults(project, chosen)
    suspects = []
    for (row, language), (kind, score) in (found | faults).items():
        texts = {code: memory.texts[code][row] for code in chosen}
        suspects.append(Suspect(*memory.origin(row)[:2], language, kind, score, texts))
    suspects.sort(key=lambda suspect: suspect[:3])
    if path is not None:
        header: list[str | Heading] = ["file", "line", "language", "kind", Heading("score", numeric=True), *chosen]
        rows: Iterator[list[Cell]]
        rows = ([s.file, s.line, s.language, s.kind, f"{s.score:.2f}", *s.texts.values()] for s in suspects)
        write_table(header, rows, path, inputs)
    if clean is not None:
        write_batches(
            in_batches(_without(project, chosen, faults)), clean, chosen, inputs=[*inputs, *filter(None, [path])]
        )
    return suspects


def summarise_audit(project: Project) -> list[str]:
    """Return the lines that tell a person how many segments did not count, and where many stand together."""
    faults, memory = _faults(project, project.languages), project.memory
    if not faults:
        return []
    kinds = Counter(kind for kind, _ in faults.values())
    counts = ", ".join(f"{count:,} {kind}" for kind, count in kinds.most_common())
    places = []
    for language in project.languages:
        marks = np.zeros(len(memory), np.bool_)
        marks[[row for row, other in faults if other == language]] = True
        for first, last in _dense(marks, project):
            file, line, _ = memory.origin(first)
            places.append(f"  {file}, lines {line}-{memory.origin(last)[1]}, {language}")
    more = [f"  and {len(places) - _STRETCHES_NAMED:,} more stretches"] * (len(places) > _STRETCHES_NAMED)
    return [f"Not trusted, and listed by `lexiloom audit`: {counts}", *places[:_STRETCHES_NAMED], *more]


def _faults(project: Project, languages: Sequence[str]) -> dict[tuple[int, str], tuple[str, float]]:
    """Return the kind and the score, by segment and language."""
    source, *targets = languages
    faults = {}
    for target in targets:
        verdicts, (first, second) = project.verdicts(source, target), sorted((source, target))
        for row in np.flatnonzero(verdicts.faults).tolist():
            fault = Fault(verdicts.faults[row])
            is_mutual = fault in (Fault.MISALIGNED, Fault.SWAPPED)
            language = target if is_mutual else first if fault.is_of_first else second
            faults[row, language] = fault.kind, float(verdicts.doubts[row])
    return faults


def _shifted(project: Project, languages: Sequence[str]) -> Iterator[tuple[int, str]]:
    memory = project.memory
    for file, language, first, last in project.report.slips:
        if language in languages and file in memory.files:
            is_inside = (memory.file_ids == memory.files.index(file)) & (memory.lines >= first) & (memory.lines <= last)
            yield from ((row, language) for row in np.flatnonzero(is_inside).tolist())


def _dense(marks: Bools, project: Project) -> Iterator[tuple[int, int]]:
    """Yield the first and the last segment of each stretch."""
    rows = np.flatnonzero(marks)
    goes_on = (np.diff(rows) <= _GAP + 1) & (np.diff(project.memory.file_ids[rows]) == 0)
    return ((rows[first], rows[stop]) for first, stop in stretches(goes_on) if stop - first + 1 >= _STRETCH)


def _without(project: Project, languages: Sequence[str], faults: Mapping[tuple[int, str], object]) -> Iterator[Segment]:
    for row, segment in enumerate(project.memory):
        texts = {code: segment.texts[code] for code in languages if code in segment.texts and (row, code) not in faults}
        if len(texts) > 1 and languages[0] in texts:
            yield segment._replace(texts=texts)
