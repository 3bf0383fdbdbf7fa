"""Reading the documents of a job, and making sure of their language."""

from collections.abc import Iterable
from itertools import chain, islice

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.formats.inputs import ReadOptions, Report, find_sources
from lexiloom.project.converting import read_batches
from lexiloom.project.glossary.job import Job
from lexiloom.project.project import Project

_FAMILIAR, _MORE_FAMILIAR = 0.5, 0.25  # shares of a job's words that a language's text in the project has


class OtherLanguageError(LexiloomError):
    """The documents are plainly in another `language` of the project."""

    language = ""


def read_job(
    project: Project,
    documents: Iterable[StrPath],
    language: str,
    report: Report,
    encoding: str | None = None,
    most: int | None = None,
) -> Job:
    """Read files and folders in one language. More than `most` segments are refused."""
    options = ReadOptions([language], encoding, keeps_untranslated=True)
    sources = find_sources(documents, options, report)
    segments = list(
        islice(chain.from_iterable(read_batches(sources, options, report, project.workers)), most and most + 1)
    )
    if most and len(segments) > most:
        raise LexiloomError(f"a job has at most {most:,} sentences here: take a part of it at a time")
    job = Job(segments, language, project.workers, [path for source in sources for path in source.paths])
    if (known := job.share_known(project.text(language).words)) < _FAMILIAR:
        for other in project.languages:
            if job.share_known(project.text(other).words) > known + _MORE_FAMILIAR:
                error = OtherLanguageError(
                    f"{job.paths[0]} seems to be in {other}, not {language}: name its language first, as in "
                    f"-l {other},{language}"
                )
                error.language = other
                raise error
    return job
