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
from lexiloom.project.building import build
from lexiloom.project.checking import check
from lexiloom.terms.termbase import quote_evidence

BEST, DRAWN, POOL = 500, 2500, 15_000
SECOND_SHARE, FORBIDDING = 0.25, 10
SWAPS, SAMPLE, RUNS = 1000, 100, 3
ONE_OF_SEVERAL = "one of several"
PARTS, PASSAGE = 5, 50
KINDS = {
    "unrelated": "Unrelated word",
    "similar": "Similar word",
    "forbidden": "Forbidden word",
    "repeated": "Term repeated",
    "all": "All four",
    ONE_OF_SEVERAL: "One of several",
    "unlisted": "Word of no entry",
}


def corpus_of(data, language):
    is_large = language in ("de", "es", "fr", "ko")
    return data / ("software" if is_large else f"languages/{language}") / "corpus.tsv.gz"


def split(corpus, language, seed):
    """Return the segments to build from, and every fifth passage, held out since the check learns from its project."""
    header, *rows = read_table(corpus)
    source, target, parts = header.index("en"), header.index(language), ([], [])
    for number, row in enumerate(rows):
        if row[target]:
            parts[number // PASSAGE % PARTS == seed % PARTS].append({"en": row[source], language: row[target]})
    return parts


def decide(project, language):
    """Accept the best entries and a draw from the rest, unread. Some get a second translation or a forbidden one."""
    (project.path / FILE_NAME).unlink(missing_ok=True)
    termbase, seeded = project.extracted(), random.Random(0)
    pool = range(BEST, min(POOL, len(termbase)))
    ranks = [*range(BEST), *seeded.sample(pool, len(pool) * DRAWN // (POOL - BEST))]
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
    termbase, seeded = project.extracted(), random.Random(seed)
    found = termbase.translations[language]
    with Decisions(project.path) as decisions:
        entries = [entry for entry in Editor(termbase, decisions).entries(decided=True) if entry.terms.get(language)]
    best = found.offsets[termbase.rows[[termbase.find(entry.head.text) for entry in entries]]]
    others = sorted({entry.terms[language][0].text for entry in entries})
    firsts = (termbase.entry(rank).terms.get(language, ())[:1] for rank in range(BEST, 4 * BEST))
    unlisted, apart = sorted({term.text for terms in firsts for term in terms} - set(others)), random.Random(seed)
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
            "unlisted": [word for word in apart.sample(unlisted, 20) if " " not in word],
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
        if kind not in (ONE_OF_SEVERAL, "unlisted"):
            outcomes["all"].append(number in after)
            kind = "repeated" if source.lower().count(source[start:end].lower().removesuffix("s")) > 1 else kind
        outcomes[kind].append(number in after)
        if show and number not in after:
            print(kind, source[start:end], source, swapped[number][language], sep=" | ", file=sys.stderr)
    return [f"{100 * np.mean(outcomes[kind] or 0):.1f} of {len(outcomes[kind]):,}" for kind in KINDS]


def speed(project, corpus, language, output):
    command = LEXILOOM, "check", project.path, corpus, "-l", f"en,{language}", "--json"
    cost = min(measure(*command, output=output, statuses=(1,)) for _ in range(RUNS))
    header, *rows = read_table(corpus)
    segments = sum(bool(row[header.index(language)]) for row in rows)
    findings = len(json.loads(output.read_bytes()))
    return [f"{segments:,}", f"{findings:,}", cost.seconds, f"{segments / cost.seconds:,.0f}", round(cost.megabytes)]


def sample(project, segments, seed):
    """Return some findings on the segments that the project lacks, to be labelled, and how many there are in all."""
    findings = list(check(project, segments))
    return [finding._asdict() for finding in random.Random(seed).sample(findings, SAMPLE)], len(findings)


def main():
    parser = arguments(__doc__)
    parser.add_argument("--languages", default="de,fr,ko,pl,tr", help="also any folder of DATA/languages")
    parser.add_argument("--seed", type=int, default=0, help="of the part held out, the swaps and the sample")
    parser.add_argument("--keep", type=Path, help="a folder for the projects, and for a sample of findings to label")
    parser.add_argument("--misses", action="store_true", help="print the swaps that are not found")
    parser.add_argument("--untimed", action="store_true", help="leave out the speed")
    options = parser.parse_args()
    speeds, recalls = [], []
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for language in options.languages.split(","):
            corpus = corpus_of(options.data, language)
            kept, held_out = split(corpus, language, options.seed)
            project = build(kept, folder / language, ["en", language])
            decide(project, language)
            if not options.untimed:
                speeds.append([f"en to {language}", *speed(project, corpus, language, folder / "findings.json")])
            drawn, findings = sample(project, held_out, options.seed)
            (folder / f"sample.{language}.json").write_text(json.dumps(drawn, ensure_ascii=False, indent=1), "utf-8")
            shares = recall(project, language, options.seed, options.misses)
            recalls.append([f"en to {language}", *shares, 100 * findings / len(held_out)])
    if speeds:
        print_table(["Languages", "Segments", "Findings", "Seconds", "Segments a second", "MB"], speeds)
    print_table(["% of swaps found", *KINDS.values(), "Findings in 100 segments"], recalls)


if __name__ == "__main__":
    main()
