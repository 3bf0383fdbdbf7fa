"""Entries as a person reads them in a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich.table import Table
from rich.text import Text

from lexiloom.cli.console import out
from lexiloom.formats.entries import Entry, Quote, Status, Term

_CONTEXT = 70  # characters on each side of a quoted term
_COLUMN = 24  # characters, so that a long compound is not cut
_STATUS_STYLES = {Status.ACCEPTED: "green", Status.FORBIDDEN: "red", Status.REJECTED: "dim"}


def print_overview(entries: Iterable[Entry], languages: Sequence[str]) -> None:
    """Show as many languages as the terminal has room for."""
    room = max(2, out.width // _COLUMN)
    languages, others = languages[:room], languages[room:]
    table = Table(box=None, header_style="dim", pad_edge=False)
    for language in languages:
        table.add_column(language, overflow="fold", style="bold" if language == languages[0] else None)
    table.add_column("count", justify="right")
    for entry in entries:
        table.add_row(*(_first(entry.terms.get(language, ())) for language in languages), f"{entry.head.count:,}")
    out.print(table, soft_wrap=False)
    if others:
        out.print(f"Also in {', '.join(others)}", style="dim")


def _first(terms: Sequence[Term]) -> Text:
    if not terms:
        return Text()
    return Text(f"{terms[0].text} (forbidden)", "red") if terms[0].status is Status.FORBIDDEN else Text(terms[0].text)


def print_entry(entry: Entry) -> None:
    head_language, *_ = entry.terms
    for language, terms in entry.terms.items():
        if language in entry.no_term:
            out.print(Text.assemble((f"{language:<3} ", "dim"), ("no term", "italic")))
        for term in terms:
            share = "" if language == head_language or not term.count else f"  {term.confidence:.0%}"
            out.print(Text.assemble((f"{language:<3} ", "dim"), (term.text, "bold"), share, *_remarks(term, entry)))
            for label, text in _findings(term, entry):
                out.print(Text.assemble((f"      {label} (found): ", "dim"), text))
            for example in term.examples:
                out.print(Text.assemble("      ", _highlighted(example.source)))
                if example.target.text:
                    out.print(Text.assemble("      ", _highlighted(example.target)))
                line = f", line {example.line}" if example.line else ""
                place = example.file + line if example.file else f"segment {example.line}"
                out.print(f"      {place}{f' ({example.label})' if example.label else ''}", style="dim")
        out.print()


def _remarks(term: Term, entry: Entry) -> list[tuple[str, str]]:
    remarks = [(f"  {term.count:,}×", "dim")] if term.count else []
    if term.status is not Status.CANDIDATE:
        remarks.append((f"  {term.status}", _STATUS_STYLES[term.status]))
    notes = [
        *term.details,
        *((*entry.classes, "do not translate" * entry.untranslatable) if term is entry.head else ()),
    ]
    remarks += [(f"  {note}", "italic") for note in notes if note]
    grammar = [getattr(term.found, name) for name in ("part_of_speech", "gender") if not getattr(term.details, name)]
    return [*remarks, (f"  {', '.join(filter(None, grammar))} (found)", "dim")] if any(grammar) else remarks


def _findings(term: Term, entry: Entry) -> Iterator[tuple[str, str]]:
    found = term.found
    if term is entry.head and entry.proposal:
        yield "proposal", entry.proposal
    listed = {
        other.text
        for terms in entry.terms.values()
        if term in terms
        for other in terms
        if other.status is not Status.CANDIDATE
    }
    yield from ((kind, text) for text, kind in found.variants if text not in listed)
    if found.definition and not term.details.definition:
        yield "definition", f"{found.definition} ({found.definition_source})"
    if found.context and term is entry.head:
        yield "context", f"{found.context} ({found.context_source})"


def _highlighted(quote: Quote) -> Text:
    before, after = quote.text[: quote.start], quote.text[quote.end :]
    before = "…" + before[-_CONTEXT:] if len(before) > _CONTEXT else before
    after = after[:_CONTEXT] + "…" if len(after) > _CONTEXT else after
    term = quote.text[quote.start : quote.end]
    return Text.assemble(before, (term if out.is_terminal else f"[{term}]", "bold cyan"), after)
