"""Calls of the Job screen."""

from functools import partial
from typing import TYPE_CHECKING

from lexiloom.curation.editing import Question
from lexiloom.formats.writers.registry import choose_format
from lexiloom.project.browsing.browser import Browser
from lexiloom.project.browsing.intake.names import safe_name
from lexiloom.review.calls.base import ProjectCalls, download
from lexiloom.review.calls.opened import Shelf, without_folder
from lexiloom.review.messages import for_the_page
from lexiloom.review.session import Session

if TYPE_CHECKING:
    from lexiloom.project.browsing.preparing import OpenJob

_SENTENCES = 100  # at a time


class JobCalls(ProjectCalls):
    def __init__(self, session: Session, browser: Browser) -> None:
        super().__init__(session, browser)
        self._jobs: Shelf[OpenJob] = Shelf(session, browser)

    def open_job(self, upload: str, language: str = "", target: str = "") -> object:
        from lexiloom.project.browsing.preparing import OpenJob

        return self._jobs.open(upload, [language, target], partial(OpenJob, language=language, target=target))

    def job(self, id: str) -> object:
        job = self._jobs[id]
        notes = [for_the_page(without_folder(line, job.folder)) for line in job.report.summary()]
        sizes = {"size": len(job), "files": len(job.paths)}
        return {"language": job.language, "target": job.target, "notes": notes} | sizes

    def job_terms(self, id: str, since: int = -1) -> object:
        with self.browser.current():
            return {"rows": self._jobs[id].rows(since), "version": self._jobs[id].version}

    def job_term(self, id: str, number: int) -> object:
        with self.browser.current():
            return self._jobs[id].card(number)

    def job_sentences(self, id: str, first: int) -> object:
        job = self._jobs[id]
        with self.browser.current():
            sentences = job.sentences(first, first + _SENTENCES)
        return [own._replace(file=without_folder(own.file, job.folder)) if own.file else own for own in sentences]

    def settle(
        self, project: str, id: str, term: int | str, verdict: str, translation: str = "", confirmed: bool = False
    ) -> object:
        with self.deciding(project) as edition:
            try:
                return self.saved(edition, self._jobs[id].settle(term, verdict, translation, not confirmed))
            except Question as question:
                return {"question": {"text": str(question)}}

    def job_glossary(self, id: str, format: str, extension: str, only_approved: bool = False) -> object:
        job, format = self._jobs[id], choose_format("", format)
        name = safe_name(f"{job.paths[0].name.partition('.')[0]}-glossary{extension}")
        return download(name, lambda path: job.write(path, format, only_approved))
