"""A translation that is checked, with its findings by term, while a person allows what is right after all."""

import threading
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lexiloom.checker.checker import Checked, Finding, Usage
from lexiloom.core.errors import LexiloomError
from lexiloom.evaluate import charts
from lexiloom.evaluate.adherence import Score, Scoreboard, score_page
from lexiloom.formats.cleaning import clean
from lexiloom.formats.inputs import ReadOptions
from lexiloom.formats.writers.table import write_table
from lexiloom.project.browsing.browser import Edition
from lexiloom.project.browsing.directions import concordancer_of, editor_for
from lexiloom.project.browsing.passages import Passage, Span
from lexiloom.project.browsing.rivals import Rivals
from lexiloom.project.checking import Check, Rulebook, describe_problem
from lexiloom.project.scoring import name_translations

MOST_SEGMENTS = 500_000
_EXAMINED = 200  # findings of a term in which other translations of it are looked for
_COLUMNS = "Translation", "File", "Line", "Finding", "Term", "Should be", "Forbidden word", "Source", "Target"


class Issue(NamedTuple):
    """The findings of one term that lacks its translation, or has one forbidden word."""

    term: str
    forbidden: str
    expected: Sequence[str]
    findings: int


class Sheet(NamedTuple):
    """One translation, into one language."""

    score: Score
    findings: dict[tuple[str, str], list[Finding]]
    """By term and forbidden word: those with a forbidden word first, and then the commonest."""

    @property
    def issues(self) -> list[Issue]:
        return [Issue(*key, own[0].expected, len(own)) for key, own in self.findings.items()]


class Outcome(NamedTuple):
    sheets: list[Sheet]
    notes: list[str]
    """What was skipped, or could not be checked."""
    is_whole: bool
    """Whether every translation that was given has been read."""
    version: tuple[int, bool]
    """The revision of the decisions, and whether trusted candidates count everywhere."""


class Rival(NamedTuple):
    """Another translation of a term, which stands in some of the segments that lack the accepted one."""

    text: str
    segments: int


class Comparison(NamedTuple):
    source: Passage
    target: Passage
    file: str
    line: int
    label: str


class OpenCheck:
    """Holds the segments of some files, and checks them again whenever the decisions have changed."""

    def __init__(self, edition: Edition, folder: Path, as_documents: bool = False) -> None:
        self._edition, self._concordancer, self.folder = edition, concordancer_of(edition), folder
        while len(inside := list(folder.iterdir())) == 1:
            if not (folder := inside[0]).is_dir():
                break
        project, rulebook = edition.project, Rulebook(edition.project, trusts=True)
        options = ReadOptions(as_documents=as_documents)
        self._checks: dict[str, Check] = {}
        for name, paths in name_translations([folder], options, project).items():
            check = self._checks["All files" if name == self.folder.name else name] = Check(rulebook, paths, options)
            check.keep_segments(MOST_SEGMENTS)
        self._rivals = Rivals(self._concordancer)
        self.editor = cache(lambda source, target: editor_for(edition, source, target))
        self._lock, self._outcome = threading.Lock(), Outcome([], [], True, (-1, False))

    def outcome(self, trusted: bool) -> Outcome:
        """Trusted candidates count as accepted in a language where nothing is, and if they are `trusted` in all."""
        with self._lock:
            if (version := (self._edition.decisions.revision, trusted)) != self._outcome.version:
                self._outcome = self._check(*version)
            return self._outcome

    def findings(self, sheet: int, term: str, forbidden: str) -> list[Finding]:
        """Return those of the last outcome, without waiting for the next."""
        sheets = self._outcome.sheets
        return sheets[sheet].findings.get((term, forbidden), []) if 0 <= sheet < len(sheets) else []

    def compare(self, findings: Sequence[Finding], first: int, stop: int) -> tuple[list[Comparison], list[Rival]]:
        """Set some findings of one issue side by side, and tell what the translator has used instead."""
        if not findings:
            return [], []
        examined, shown = findings[:_EXAMINED], findings[first:stop]
        both = [*examined, *shown] if stop > _EXAMINED else examined
        used = [{} for _ in both] if findings[0].forbidden else self._rivals.find(both)
        counts = Counter(text for rivals in used[: len(examined)] for text in rivals)
        comparisons = [
            Comparison(
                Passage.of(own.source, [own.source_span]),
                Passage.of(own.target, [own.target_span, *rivals.values()]),
                self._file(own),
                own.line,
                own.label,
            )
            for own, rivals in zip(shown, used[len(examined) :] if stop > _EXAMINED else used[first:stop], strict=True)
        ]
        return comparisons, [Rival(*pair) for pair in counts.most_common()]

    def dictionary_form(self, text: str, language: str) -> str:
        """Take the inflection off some words of a translation, if the memory has them as a noun phrase."""
        (language,) = self._edition.project.choose([language])
        return self._concordancer.uninflected(self._concordancer.find(clean(text), language)).name

    def write_report(self, path: Path, trusted: bool) -> int:
        """Write a page with the scores and the findings, or by its extension a table of the findings. Count those."""
        sheets = self.outcome(trusted).sheets
        named = [(_titled(score), findings.values()) for score, findings in sheets]
        rows = [self._row(name, one) for name, issues in named for own in issues for one in own]
        if path.suffix == ".html":
            path.write_text(score_page([sheet.score for sheet in sheets], *self._appendix(sheets)), encoding="utf-8")
        else:
            write_table(_COLUMNS, rows, path)
        return len(rows)

    def _appendix(self, sheets: Sequence[Sheet]) -> Iterator[charts.Markup]:
        for score, findings in sheets:
            yield charts.element("h2", f"Findings in {_titled(score)}")
            if not findings:
                yield charts.element("p", "There are none.")
            for own in findings.values():
                yield charts.element("h3", describe_problem(own[0]))
                rows = (
                    (_marked(one.source, one.source_span), _marked(one.target, one.target_span), self._place(one))
                    for one in own
                )
                yield charts.table([score.source_language, score.target_language, "Where"], rows)

    def _row(self, name: str, finding: Finding) -> list[str | int]:
        expected = " | ".join(finding.expected)
        where: list[str | int] = [name, self._file(finding), finding.line or ""]
        return [*where, finding.kind, finding.term, expected, finding.forbidden, finding.source, finding.target]

    def _file(self, finding: Finding) -> str:
        return finding.file.removeprefix(str(self.folder)).lstrip("/\\")

    def _place(self, finding: Finding) -> str:
        return self._file(finding) + (f", line {finding.line}" if finding.line else "")

    def _check(self, revision: int, trusted: bool) -> Outcome:
        rulebook = Rulebook(self._edition.project, trusts=True, trusts_everywhere=trusted)
        board, sheets, notes = Scoreboard(), list[Sheet](), list[str]()
        is_whole = True
        for name, kept in self._checks.items():
            check, blocks = kept.by(rulebook), list[Checked]()
            try:
                blocks.extend(check.run(with_usages=True))
            except LexiloomError:
                if not check.segments:
                    raise
                is_whole = False  # the report says why
            notes += check.report.summary()
            usages: dict[str, list[Usage]] = defaultdict(list)
            for usage in (usage for block in blocks for usage in block.usages):
                usages[usage.language].append(usage)
            for language, count in check.segments.items():
                score = Score(name, check.source, language, count, language in rulebook.unreviewed)
                board.add(score, usages[language])
                own = (one for block in blocks for one in block.findings if one.target_language == language)
                sheets.append(Sheet(score, _by_issue(own)))
                if sheets[-1].findings:  # so that no decision has to wait for it
                    self.editor(check.source, language)
        return Outcome(sheets, list(dict.fromkeys(notes)), is_whole, (revision, trusted))


def _by_issue(findings: Iterator[Finding]) -> dict[tuple[str, str], list[Finding]]:
    issues: dict[tuple[str, str], list[Finding]] = defaultdict(list)
    for finding in findings:
        issues[finding.term, finding.forbidden].append(finding)
    return dict(sorted(issues.items(), key=lambda issue: (not issue[0][1], -len(issue[1]))))


def _titled(score: Score) -> str:
    figure = "" if score.total.score is None else f", {score.total.score:.1f}%"
    return f"{score.name} ({score.target_language}{figure})"


def _marked(text: str, span: Span | None) -> charts.Markup:
    start, end = span or (0, 0)
    return charts.element("span", text[:start], charts.element("mark", text[start:end]), text[end:])
