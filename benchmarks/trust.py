"""How many gold terms the default DeepL export of an unreviewed project lists, and how many of those it has right."""

import tempfile
from pathlib import Path

from harness import arguments, print_table, score

import lexiloom

SETS = [
    ("de", "software/corpus.tsv.gz", "software/terms.en-de.tsv"),
    *((code, f"languages/{code}/corpus.tsv.gz", f"languages/{code}/terms.tsv") for code in ("fr", "pl", "tr")),
]


def main():
    data, rows = arguments(__doc__).parse_args().data, []
    for language, corpus, gold in SETS:
        with tempfile.TemporaryDirectory() as scratch:
            project, glossary = lexiloom.build(data / corpus, Path(scratch, "p"), ["en", language]), Path(scratch, "g")
            rows.append([language])
            for everything in False, True:
                entries = lexiloom.export(project, glossary, "deepl", all=everything)
                rows[-1] += [f"{entries:,}", *score(data, "trust", data / gold, glossary).values()]
    print_table(["Language", "Trusted entries", "Listed", "Right", "All entries", "Listed", "Right"], rows)


if __name__ == "__main__":
    main()
