"""What `glossary` lists for jobs that were held out of the software corpus, how it translates them, and how fast."""

import random
import tempfile
from pathlib import Path

import regex
from harness import LEXILOOM, arguments, measure, print_table, read_table, score

import lexiloom

SEGMENTS, WORDS = 600, 10_000


def write_table(path, rows):
    path.write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")


def hold_out(data, folder):
    """Write the memory and three jobs: a run of segments, segments from all over, and a run of 10,000 words."""
    header, *rows = read_table(data / "software/corpus.tsv.gz")
    pairs = [pair for row in rows if all(pair := (row[header.index("en")], row[header.index("de")]))]
    middle, long, words = len(pairs) // 2, [], 0
    while words < WORDS:
        long.append(pairs[middle // 2 + len(long)])
        words += len(long[-1][0].split())
    jobs = {
        "run": pairs[middle : middle + SEGMENTS],
        "scattered": random.Random(1).sample(pairs, SEGMENTS),
        "long": long,
    }
    held = {source for job in jobs.values() for source, _ in job}
    write_table(folder / "memory.tsv", [("en", "de"), *(pair for pair in pairs if pair[0] not in held)])
    for name, job in jobs.items():
        (folder / f"{name}.txt").write_text("".join(f"{source}\n\n" for source, _ in job), "utf-8")


def occurring(gold, path, least):
    """Return the gold rows whose term a job has so often as whole words, in the singular or with an s."""
    text = path.read_text("utf-8").lower()
    present = (row for row in gold if row[0].lower() in text)
    pattern = r"(?<![\w/.%$-]){}s?(?![\w/-])"
    return [row for row in present if len(regex.findall(pattern.format(regex.escape(row[0].lower())), text)) >= least]


def key(term):
    return regex.sub(r"[\s-]", "", term.lower())


def by_name(entries):
    return {key(name): e for e in reversed(entries) for name in e.head.forms} | {key(e.head.text): e for e in entries}


def quality(data, folder, name):
    header, *gold = read_table(data / "software/terms.en-de.tsv")
    job, project = folder / f"{name}.txt", lexiloom.Project(folder / "project")
    entries = lexiloom.glossary(project, job).entries
    frequent, listed = occurring(gold, job, 3), by_name(entries)
    found = [row for row in frequent if key(row[0]) in listed]
    write_table(folder / "gold.tsv", [header, *found])
    answers = [
        [(row[0], term.text) for row in found for term in listed[key(row[0])].terms.get("de", ())],
        [pair[:2] for pairs in lexiloom.translate(project, [row[0] for row in found]).values() for pair in pairs],
    ]
    right = []
    for pairs in answers:
        write_table(folder / "pairs.tsv", [("source", "target"), *pairs])
        right.append(score(data, "terms", folder / "gold.tsv", folder / "pairs.tsv")["at1"])
    return [len(entries), len(frequent), 100 * len(found) / len(frequent), *right]


def approved_share(gold, folder, name):
    entries = lexiloom.glossary(folder / "project", folder / f"{name}.txt", top=0).entries
    listed = {key(entry.head.text) for entry in entries if entry.origin == "approved"}
    present = occurring(gold, folder / f"{name}.txt", 1)
    return 100 * sum(key(row[0]) in listed for row in present) / len(present)


def run(data, folder):
    hold_out(data, folder)
    measure(LEXILOOM, "build", folder / "memory.tsv", "-o", folder / "project")
    results = {name: quality(data, folder, name) for name in ("run", "scattered")}
    command = LEXILOOM, "glossary", folder / "project", folder / "long.txt", "-o", folder / "glossary.tsv"
    costs = [["Nothing decided", *measure(*command)]]
    gold = read_table(data / "software/terms.en-de.tsv")[1:]
    write_table(folder / "accepted.tsv", [("en", "de"), *((row[0], row[1].split("|")[0]) for row in gold)])
    lexiloom.import_glossary(lexiloom.Project(folder / "project"), folder / "accepted.tsv")
    costs.append([f"{len(gold):,} terms accepted", *measure(*command)])
    print_table(
        [
            "Job",
            "Entries",
            "Gold terms seen three times",
            "Listed",
            "First translation",
            "`translate`",
            "Accepted, listed",
        ],
        [[name, *figures, approved_share(gold, folder, name)] for name, figures in results.items()],
    )
    print_table([f"`glossary`, {WORDS:,} words", "Seconds", "MB"], costs)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        run(arguments(__doc__).parse_args().data, Path(scratch))
