"""The speed of `check`, how many swapped terms it finds, and a sample of its findings to label."""

import difflib
import json
import random
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
from harness import LEXILOOM, arguments, measure, print_table, read_table

from lexiloom.curation.decisions import FILE_NAME, Decisions
from lexiloom.curation.editing import Editor
from lexiloom.formats.entries import Status
from lexiloom.lang.folding import spelling_key
from lexiloom.project.checking import check
from lexiloom.project.project import Project
from lexiloom.terms.termbase import quote_evidence

BEST, DRAWN, POOL = 500, 2500, 15_000
SECOND_SHARE, FORBIDDING = 0.25, 10
SWAPS, SAMPLE, RUNS = 1000, 100, 3
ONE_OF_SEVERAL = "one of several"
PARTS, PASSAGE = 5, 50


def write_rest(corpus, path, seed):
    """Write all but every fifth passage, and return the lines that are held out. The check learns from its project."""
    header, *rows = read_table(corpus)
    held = {number for number in range(len(rows)) if number // PASSAGE % PARTS == seed % PARTS}
    kept = [header, *(row for number, row in enumerate(rows) if number not in held)]
    path.write_text("".join("\t".join(row) + "\n" for row in kept), "utf-8")
    return {number + 2 for number in held}


def decide(project, language):
    """Accept the best entries and a draw from the rest, unread. Some get a second translation or a forbidden one."""
    (project.path / FILE_NAME).unlink(missing_ok=True)
    termbase, seeded = project.termbase(), random.Random(0)
    ranks = [*range(BEST), *seeded.sample(range(BEST, min(POOL, len(termbase))), DRAWN)]
    with Decisions(project.path) as decisions:
        editor = Editor(termbase, decisions)
        editor.accept([termbase.terms[rank] for rank in ranks])
        for number, entry in enumerate(map(termbase.entry, ranks)):
            for rival in entry.terms.get(language, ())[1:2]:
                if rival.confidence >= SECOND_SHARE:
                    editor.judge(entry.head.text, language, rival.text, Status.ACCEPTED)
                elif number % FORBIDDING == 0:
                    editor.judge(entry.head.text, language, rival.text, Status.FORBIDDEN)


def swaps(project, language, seed):
    """Yield a kind, a term and its span, a segment, and that segment with the term's translation swapped.

    The word links say where a term has its accepted translation, so the check has no part in the choice.
    """
    termbase, seeded = project.termbase(), random.Random(seed)
    found = termbase.translations[language]
    with Decisions(project.path) as decisions:
        entries = [entry for entry in Editor(termbase, decisions).entries(decided=True) if entry.terms.get(language)]
    best = found.offsets[termbase.rows[[termbase.find(entry.head.text) for entry in entries]]]
    others = sorted({entry.terms[language][0].text for entry in entries})
    by_start = defaultdict(list)
    for other in others:
        by_start[other[0]].append(other)
    # By the root of its count, so that neither the few commonest terms nor the many rare ones decide the figure.
    for number in seeded.choices(range(len(entries)), np.sqrt(found.evidence.sizes[best]), k=SWAPS):
        terms = entries[number].terms[language]
        texts = project.text("en"), project.text(language)
        source, target, *_ = seeded.choice(quote_evidence(found.evidence, best[number], 200, *texts, project.memory))
        written = target.text[target.start : target.end]
        keys = [spelling_key(written), *(spelling_key(term.text) for term in terms if term.status is Status.ACCEPTED)]
        candidates = {
            "unrelated": seeded.sample(others, 5),
            "similar": difflib.get_close_matches(written, by_start[terms[0].text[0]], 10, 0.5),
            "forbidden": [term.text for term in terms if term.status is Status.FORBIDDEN],
        }
        term, original = (entries[number].head.text, *source[1:]), {"en": source.text, language: target.text}
        for kind, words in candidates.items():
            # A longer word or phrase that holds the accepted one would be no mistake.
            if word := next((word for word in words if not any(key in spelling_key(word) for key in keys)), None):
                yield kind, term, original, original | {language: target.text.replace(written, word)}
                if kind == "unrelated" and target.text.count(written) > 1:
                    once = target.text[: target.start] + word + target.text[target.end :]
                    yield ONE_OF_SEVERAL, term, original, original | {language: once}


def flagged(project, segments, terms):
    """Return the numbers of the segments that have a finding on their term, or on another in its place."""
    numbers = set()
    for finding in check(project, segments):
        (term, start, end), (first, stop) = terms[finding.line - 1], finding.source_span or (0, 0)
        if finding.term == term or (first < end and start < stop):
            numbers.add(finding.line - 1)
    return numbers


def recall(project, language, seed, show):
    kinds, terms, originals, swapped = zip(*swaps(project, language, seed), strict=True)
    before, after = flagged(project, originals, terms), flagged(project, swapped, terms)
    outcomes = defaultdict(list)
    for number in sorted(set(range(len(kinds))) - before):
        kind, source, (_, start, end) = kinds[number], originals[number]["en"], terms[number]
        if kind != ONE_OF_SEVERAL:
            outcomes["all"].append(number in after)
            kind = "repeated" if source.lower().count(source[start:end].lower().removesuffix("s")) > 1 else kind
        outcomes[kind].append(number in after)
        if show and number not in after:
            print(kind, source[start:end], source, swapped[number][language], sep=" | ", file=sys.stderr)
    shares = (outcomes[kind] for kind in ("unrelated", "similar", "forbidden", "repeated", "all", ONE_OF_SEVERAL))
    return [f"{100 * np.mean(share):.1f} of {len(share):,}" for share in shares]


def speed(project, corpus, language, output):
    command = LEXILOOM, "check", project.path, corpus, "-l", f"en,{language}", "--json"
    cost = min(measure(*command, output=output, statuses=(1,)) for _ in range(RUNS))
    header, *rows = read_table(corpus)
    segments = sum(bool(row[header.index(language)]) for row in rows)
    findings = json.loads(output.read_bytes())
    return findings, [
        f"{segments:,}",
        f"{len(findings):,}",
        cost.seconds,
        f"{segments / cost.seconds:,.0f}",
        round(cost.megabytes),
    ]


def main():
    parser = arguments(__doc__)
    parser.add_argument("--languages", default="de,fr,ko")
    parser.add_argument("--seed", type=int, default=0, help="of the part held out, the swaps and the sample")
    parser.add_argument("--keep", type=Path, help="a folder for the projects, and for a sample of findings to label")
    parser.add_argument("--misses", action="store_true", help="print the swaps that are not found")
    options = parser.parse_args()
    corpus, speeds, recalls = options.data / "software/corpus.tsv.gz", [], []
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        held_out = write_rest(corpus, folder / "rest.tsv", options.seed)
        for language in options.languages.split(","):
            measure(LEXILOOM, "build", folder / "rest.tsv", "-l", f"en,{language}", "-o", folder / language)
            project = Project(folder / language)
            decide(project, language)
            findings, row = speed(project, corpus, language, folder / "findings.json")
            speeds.append([f"en to {language}", *row, "20,000"])
            sample = random.Random(options.seed).sample([f for f in findings if f["line"] in held_out], SAMPLE)
            (folder / f"sample.{language}.json").write_text(json.dumps(sample, ensure_ascii=False, indent=1), "utf-8")
            recalls.append([f"en to {language}", *recall(project, language, options.seed, options.misses), 95])
    print_table(["Languages", "Segments", "Findings", "Seconds", "Segments a second", "MB", "Target"], speeds)
    kinds = "Unrelated word", "Similar word", "Forbidden word", "Term repeated", "All four", "One of several"
    print_table(["% of swaps found", *kinds, "Target"], recalls)


if __name__ == "__main__":
    main()
