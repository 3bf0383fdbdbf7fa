"""Scoring translations by how far they keep to a project's terms."""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from lexiloom.checker.checker import Usage
from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.evaluate.adherence import Score, Scoreboard, score_page
from lexiloom.formats import report as reasons
from lexiloom.formats.inputs import ReadOptions, Report, Source, find_sources
from lexiloom.formats.outputs import check_output, replacing
from lexiloom.formats.pairing import name_files
from lexiloom.project.checking import Check, Rulebook
from lexiloom.project.converting import Inputs, split_inputs
from lexiloom.project.project import Project, as_project


def score_translations(
    project: Project | StrPath,
    translations: Inputs | Mapping[str, Inputs],
    languages: Sequence[str] | None = None,
    page: StrPath | None = None,
    *,
    trusted: bool = False,
    encoding: str | None = None,
    as_documents: bool = False,
) -> list[Score]:
    """Return, for each translation and language, the share of term occurrences that are translated as decided.

    `translations` maps names to what `check` takes. Of a list of paths, each bilingual file or folder is one
    translation, and so is each further file beside one source file. Trusted candidates count as accepted in a language
    where nothing is, and with `trusted` in all. `page` is an HTML file to write.
    """
    opened = as_project(project)
    options = ReadOptions(languages, encoding, as_documents)
    if not isinstance(translations, Mapping):
        paths, segments = split_inputs(translations)
        translations = name_translations(paths, options, opened) if paths else {"segments": segments}
    rulebook, board, files = Rulebook(opened, trusts=True, trusts_everywhere=trusted), Scoreboard(), list[Path]()
    for name, inputs in translations.items():
        paths, segments = split_inputs(inputs)
        files += paths
        if page:
            check_output(page, [*files, *opened.input_files])
        check, usages = Check(rulebook, paths or segments, options), defaultdict[str, list[Usage]](list)
        for usage in check.usages():
            usages[usage.language].append(usage)
        for line in check.report.summary():
            logging.getLogger("lexiloom").warning("%s", line)
        for language, count in check.segments.items():
            board.add(Score(name, check.source, language, count, language in rulebook.unreviewed), usages[language])
    if not any(score.terms for score in board.scores):
        raise LexiloomError(f"there is nothing to score: no term of {opened.path} is in the source text")
    if page:
        with replacing(Path(page), [*files, *opened.input_files]) as temporary:
            temporary.write_text(score_page(board.scores), encoding="utf-8")
    return board.scores


def name_translations(paths: Sequence[Path], options: ReadOptions, project: Project) -> dict[str, Inputs]:
    """Tell translations apart: bilingual files and folders, pairs of files, or several files with one source."""
    groups: dict[Path, Sequence[Path]] = {}
    alone: list[Path] = []
    for path in paths:
        if _sources([path], options):
            groups[path] = [path]
        elif path.is_dir() and len(paths) == 1 and not any(part.is_dir() for part in path.iterdir()):
            alone += sorted(file for file in path.iterdir() if not file.name.startswith("."))
        else:
            alone.append(path)
    if alone and (sources := _sources(alone, options)):
        if any(path.is_dir() for path in alone):
            groups[alone[-1]] = alone
        else:
            groups |= {source.paths[-1]: source.paths for source in sources}
    elif alone:
        wanted = project.choose(options.languages)
        names = name_files(alone, wanted)
        source = next((path for path in alone if path in names and names[path].language == wanted[0]), alone[0])
        groups |= {path: [source, path] for path in alone if path != source} or {source: [source]}
    has_namesakes = len({path.name for path in groups}) < len(groups)
    return {str(path) if has_namesakes else path.name or str(path): group for path, group in groups.items()}


def _sources(paths: Sequence[Path], options: ReadOptions) -> list[Source]:
    """Return what there is to read in some paths, or nothing if a file lacks its counterpart."""
    try:
        sources = find_sources(paths, options, report := Report())
    except LexiloomError:
        return []  # the check says why
    return [] if reasons.UNPAIRED in report.counts else sources
