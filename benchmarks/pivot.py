"""The quality of each pivot method in four directions, on one domain and across domains, and the speed of `pivot`."""

import tempfile
from collections import Counter
from pathlib import Path

from harness import LEXILOOM, arguments, measure, print_table, read_table, score

from lexiloom.lang.folding import spelling_key

DIRECTIONS = ("ko-fr", "fr-ko", "ko-es", "es-ko")
METHODS = {
    "context, the paper's candidates": "--method context --candidates paper",
    "the same with components": "--method context --candidates paper --components",
    "phrase, the paper's candidates": "--method phrase --candidates paper",
    "context, wide candidates": "--method context",
    "phrase, wide candidates": "--method phrase",
    "default": "",
}


def write_table(path, rows):
    path.write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")
    return path


def build(corpora, folder):
    for language, corpus in corpora.items():
        measure(LEXILOOM, "build", corpus, "-l", f"{language},en", "-o", folder / language)


def compare(data, folder, golds, methods, *last_rows):
    rows = []
    for name in methods:
        rows.append([name])
        for direction, gold in golds.items():
            terms = write_table(folder / "terms.txt", [row[:1] for row in read_table(gold)[1:]])
            projects, output = [folder / language for language in direction.split("-")], folder / f"{direction}.tsv"
            measure(LEXILOOM, "pivot", *projects, "--terms", terms, "--top", 20, *METHODS[name].split(), "-o", output)
            result = score(data, "terms", gold, output)
            rows[-1].append(f"{result['at1']} / {result['at20']}")
    print_table(["First / in 20", *golds], [*rows, *last_rows])


def quality(data, folder, methods):
    golds = {direction: data / f"software/pivot/terms.{direction}.tsv" for direction in DIRECTIONS}
    compare(data, folder, golds, methods)


def split_by_domain(data, folder):
    """Give Korean some programs, and French and Spanish the others. No English segment is on both sides."""
    header, *rows = read_table(data / "software/corpus.tsv.gz")
    rows = [dict(zip(header, row, strict=True)) for row in rows]
    for row in rows:
        row["program"] = row["domain"].partition("-")[0]  # libreoffice-help and libreoffice-l10n are one
    sizes, korean = [0, 0], set()
    for program, size in Counter(row["program"] for row in rows if row["ko"]).most_common():
        side = sizes.index(min(sizes))
        sizes[side] += size
        korean |= {program} if side == 0 else set()
    ours = [row for row in rows if row["program"] in korean and row["ko"]]
    seen = {row["en"] for row in ours}
    theirs = [row for row in rows if row["program"] not in korean and row["en"] not in seen]
    parts = {"ko": ours} | {language: [row for row in theirs if row[language]] for language in ("fr", "es")}
    print(
        f"Korean has {', '.join(sorted(korean))}. Segments:", {language: len(part) for language, part in parts.items()}
    )
    return {
        language: write_table(folder / f"{language}.tsv", [(language, "en"), *((r[language], r["en"]) for r in part)])
        for language, part in parts.items()
    }


def domains(data, folder, methods):
    folder.mkdir(exist_ok=True)
    corpora = split_by_domain(data, folder)
    build(corpora, folder)
    texts = {language: "|".join(spelling_key(row[0]) for row in read_table(path)) for language, path in corpora.items()}
    golds, sizes = {}, []
    for direction in DIRECTIONS:
        source, target = (texts[language] for language in direction.split("-"))
        header, *rows = read_table(data / f"software/pivot/terms.{direction}.tsv")
        rows = [
            r for r in rows if spelling_key(r[0]) in source and any(spelling_key(t) in target for t in r[1].split("|"))
        ]
        golds[direction] = write_table(folder / f"gold.{direction}.tsv", [header, *rows])
        sizes.append(len(rows))
    compare(data, folder, golds, methods, ["gold terms on both sides", *sizes])


def speed(folder):
    rows = []
    for direction in DIRECTIONS:
        output = folder / "whole.tsv"
        cost = measure(LEXILOOM, "pivot", *(folder / language for language in direction.split("-")), "-o", output)
        sources = [row[0] for row in read_table(output)[1:]]
        rows.append([direction, f"{len(set(sources)):,}", f"{len(sources):,}", cost.seconds, round(cost.megabytes)])
    print_table(["Whole lexicon", "Entries", "Pairs", "Seconds", "MB"], rows)


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=["quality", "domains", "speed"])
    parser.add_argument("--method", action="append", choices=list(METHODS), help="run only this row")
    parser.add_argument("--projects", type=Path, help="keep the projects here between runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        root, chosen = options.projects or Path(scratch), options.method or list(METHODS)
        if options.only != "domains":
            build({c: options.data / f"software/pivot/{c}-en.tsv.gz" for c in ("ko", "fr", "es")}, root)
        if options.only in (None, "quality"):
            quality(options.data, root, chosen)
        if options.only in (None, "domains"):
            domains(options.data, root / "domains", chosen)
        if options.only in (None, "speed"):
            speed(root)
