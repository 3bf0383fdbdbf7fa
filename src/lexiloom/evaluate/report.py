"""The page that shows accuracy against a gold list, and the errors behind it."""

from collections.abc import Mapping, Sequence
from statistics import mean

from lexiloom.evaluate.accuracy import DEPTH, Outcome
from lexiloom.evaluate.charts import Markup, element, figures, line_chart, page, table
from lexiloom.evaluate.errors import BANDS, DETECTION, ErrorKind, Evaluation

SUMMARY = ("Lexicon", "Answered", "First", "In 5", "In 10", f"In {DEPTH}", "MRR")
_SHOWN_EXAMPLES, _MOST_EXAMPLES, _SHOWN_ANSWERS = 6, 300, 3


def summary(evaluations: Mapping[str, Evaluation]) -> list[list[str | float]]:
    """Return a row of `SUMMARY` for each lexicon. All figures are per cent."""
    return [
        [name, accuracy.answered, *map(accuracy.at, (1, 5, 10, DEPTH)), 100 * accuracy.mean_reciprocal_rank]
        for name, (accuracy, _) in evaluations.items()
    ]


def report(gold_name: str, evaluations: Mapping[str, Evaluation]) -> str:
    """Return an HTML page with the accuracy of each lexicon, and then the errors of each."""
    [(name, (accuracy, _)), *others] = evaluations.items()
    headline = {
        "First answer right": f"{accuracy.at(1):.1f}%",
        "In the first 5": f"{accuracy.at(5):.1f}%",
        f"In the first {DEPTH}": f"{accuracy.at(DEPTH):.1f}%",
        "Mean reciprocal rank": f"{accuracy.mean_reciprocal_rank:.3f}",
    }
    curves = {label: [(k, e.accuracy.at(k)) for k in range(1, DEPTH + 1)] for label, e in evaluations.items()}
    by_rank = [[k, *(points[k - 1][1] for points in curves.values())] for k in range(1, DEPTH + 1)]
    body = [
        _note(
            f"{len(accuracy.outcomes):,} gold terms. Any of a term's gold translations is right, whatever its case, "
            "spaces and hyphens. A term without an answer is wrong."
        ),
        table(SUMMARY, summary(evaluations)) if others else figures(headline),
        element("h2", "Accuracy by rank"),
        line_chart(curves, "Rank", "Terms with a right answer (%)"),
        element("details", element("summary", "As a table"), table(["Rank", *curves], by_rank)),
    ]
    for label, evaluation in evaluations.items():
        suffix = f": {label}" if others else ""
        body += [element("h2", "Errors by frequency" + suffix), *_by_frequency(evaluation)]
        body += [element("h2", "Errors by kind" + suffix), *_by_kind(evaluation)]
    return page(f"{'Lexicons' if others else name} against {gold_name}", *body)


def _note(text: str) -> Markup:
    return element("p", text, class_="note")


def _percent(part: int, whole: int) -> float | str:
    return 100 * part / whole if whole else "–"


def _by_frequency(evaluation: Evaluation) -> list[Markup]:
    known = [(o.term.frequency, o.rank) for o in evaluation.accuracy.outcomes if o.term.frequency is not None]
    if not known:
        return [_note("Frequencies are unknown. Give the gold list a frequency column, or count them with --project.")]
    misses, rows = [frequency for frequency, rank in known if rank is None], []
    for label, band in BANDS.items():
        ranks = [rank for frequency, rank in known if frequency in band]
        right = _percent(ranks.count(1), len(ranks)), _percent(len(ranks) - ranks.count(None), len(ranks))
        rows.append([label, len(ranks), *right, ranks.count(None), _percent(ranks.count(None), len(misses))])
    header = "Occurrences of the source", "Terms", "First (%)", f"In {DEPTH} (%)", "Misses", "Of all misses (%)"
    text = f"A miss has no right answer in the first {DEPTH}."
    text += (
        f" The missed sources occur {mean(misses):,.1f} times on average, and {max(misses):,} at most."
        if misses
        else ""
    )
    return [_note(text), table(header, rows)]


def _by_kind(evaluation: Evaluation) -> list[Markup]:
    misses, wrong = evaluation.errors(DEPTH), evaluation.errors(1)
    totals = [sum(map(len, errors.values())) for errors in (misses, wrong)]
    rows = [
        [
            kind,
            len(misses[kind]),
            _percent(len(misses[kind]), totals[0]),
            len(wrong[kind]),
            _percent(len(wrong[kind]), totals[1]),
        ]
        for kind in ErrorKind
    ]
    order = ", ".join(kind.partition(" (")[0].lower() for kind in DETECTION)
    parts = [
        _note(
            f"The first answer decides the kind. The tests run in this order: {order}. "
            "I to III are the cases of Seo and Kim (2014)."
        ),
        table(("Kind", "Misses", "%", "Wrong first answers", "%"), rows),
    ]
    for kind in ErrorKind:
        parts += [element("h3", kind), _note(DETECTION[kind])]
        # Misses come first, and among them the terms that matter most.
        examples = sorted(wrong[kind], key=lambda o: (o.rank is not None, -(o.term.frequency or 0)))[:_MOST_EXAMPLES]
        parts += [_examples(examples[:_SHOWN_EXAMPLES])] if examples else []
        if rest := examples[_SHOWN_EXAMPLES:]:
            parts.append(element("details", element("summary", f"{len(rest)} more"), _examples(rest)))
    return parts


def _examples(outcomes: Sequence[Outcome]) -> Markup:
    rows = []
    for term, answers, rank in outcomes:
        first, *later = [answer.target for answer in answers[:_SHOWN_ANSWERS]] or [""]
        shown = element("span", element("b", first), element("span", *(f" · {text}" for text in later), class_="note"))
        rows.append([term.source, " · ".join(term.targets), shown, answers[0].via if answers else "", rank or "–"])
    return element("div", table(("Source", "Gold", "First answers", "Pivot", "Right at"), rows), class_="examples")
