"""How much of the termbase from a manual in HTML comes from the same manual in PDF too."""

import tempfile
from itertools import islice
from pathlib import Path

import harness

from lexiloom import build

LANGUAGES = ("en", "de")
ENTRIES = 500


def first_translations(inputs, folder):
    """Return each term's first translation, best term first."""
    source, target = LANGUAGES
    entries = build(inputs, folder, LANGUAGES).extracted().entries()
    return {
        entry.terms[source][0].text.lower(): entry.terms[target][0].text.lower()
        for entry in entries
        if entry.terms.get(target)
    }


def main():
    parser = harness.arguments(__doc__)
    parser.add_argument("--misses", action="store_true", help="list the entries that differ")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        html, pdf = (first_translations(arguments.data / "formats/jobs" / f, Path(scratch, f)) for f in ("html", "pdf"))
    first = dict(islice(html.items(), ENTRIES))
    misses = [
        [term, translation, pdf.get(term, "")] for term, translation in first.items() if pdf.get(term) != translation
    ]
    shares = [sum(term in pdf for term in first) / len(first), 1 - len(misses) / len(first)]
    harness.print_table(
        ["First entries from HTML", "Also from PDF", "With the same translation"],
        [[len(first), *(f"{share:.1%}" for share in shares)]],
    )
    if arguments.misses:
        harness.print_table(["Term", "HTML", "PDF"], misses)


if __name__ == "__main__":
    main()
