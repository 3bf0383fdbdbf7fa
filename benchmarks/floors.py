"""Measure each quality figure on a slice of DATA, and fail if one is worse than `floors.toml` allows.

The slices are small, so these figures are lower than those in the docs. After a deliberate change, run with `--set`.
"""

import logging
import sys
import tempfile
import tomllib
from functools import cached_property
from pathlib import Path

import audit
import check
import glossary
import score
import tagging
from harness import arguments, print_table

import lexiloom

FLOORS = Path(__file__).with_suffix(".toml")
EVERY = 6
"""One segment in so many of the software corpus is used."""
MESSAGES = 8000
MARGIN, SMALL_SAMPLE_MARGIN = 1.0, 3.0
SMALL_SAMPLES = ("ranking", "classes", "job", "audit", "check")
"""Their figures rest on a few hundred items, so a harmless change moves them further."""


class Slices:
    """Each measure yields names and percentages, of which more is better."""

    def __init__(self, data, folder):
        self.data, self.folder = data, folder
        self.gold = data / "software/terms.en-de.tsv"

    @cached_property
    def pairs(self):
        return [pair for pair in score.read_columns(self.data / "software/corpus.tsv.gz", "en", "de") if all(pair)]

    @cached_property
    def software(self):
        return self.build("software", self.pairs[::EVERY], "de")

    def messages(self, language):
        pairs = score.read_columns(self.data / f"languages/{language}/corpus.tsv.gz", "en", language)
        return self.build(language, sorted(pairs, key=lambda pair: pair[0][::-1])[:MESSAGES], language)

    def build(self, name, pairs, language):
        return audit.build(pairs, language, self.folder / name)

    def table(self, rows, name="table.tsv"):
        glossary.write_table(self.folder / name, rows)
        return self.folder / name

    def exported(self, project, format, languages=None):
        lexiloom.export(project, self.folder / "export.tsv", format, languages)
        return self.folder / "export.tsv"

    def translated(self, project, gold):
        answers = lexiloom.translate(project, [term for (term,) in score.read_columns(gold, "source")])
        return self.table([("source", "target"), *(pair[:2] for pairs in answers.values() for pair in pairs)])

    def translation(self):
        figures = score.terms(self.gold, self.translated(self.software, self.gold))
        yield from {"de_first": figures["at1"], "de_in_five": figures["at5"]}.items()
        for language in "fr", "pl", "tr", "zh":
            gold = self.data / f"languages/{language}/terms.tsv"
            answers = self.translated(self.messages(language), gold)
            yield f"{language}_first", score.terms(gold, answers)["at1"]
            yield f"{language}_not_invented", 100 - score.invented(gold.parent, answers)["invented"]

    def trust(self):
        yield from score.trust(self.gold, self.exported(self.software, "deepl")).items()

    def ranking(self):
        yield "software_in_3000", score.terms(self.gold, self.exported(self.software, "pairs"), 3000)["at1"]
        acter = lexiloom.build(self.data / "acter/documents", self.folder / "acter", ["en", "fr"])
        for source, target in ("en", "fr"), ("fr", "en"):
            gold = self.data / f"acter/terms.{source}.tsv"
            yield f"acter_{source}", score.listed(gold, self.exported(acter, "pairs", [source, target]))["p200"]
        source = self.data / "monolingual/equi-en"
        project = lexiloom.build(source / "documents", self.folder / "alone", ["en"], min_count=1)
        for name, figure in score.ranked(source / "terms.tsv", self.exported(project, "terms")).items():
            yield f"monolingual_{name}", figure

    def acronyms(self):
        project = lexiloom.build(self.data / "acronyms/abstracts.en.txt", self.folder / "acronyms", ["en"])
        yield from score.acronyms(self.data / "acronyms/pairs.tsv", self.exported(project, "variants")).items()

    def classes(self):
        folder, names = self.data / "classes", ("process", "quality")
        seeds = {name: (folder / f"seeds.{name}.txt").read_text("utf-8").split() for name in names}
        members = lexiloom.grow(self.software, seeds, size=120, store=False).members
        for name in names:
            for language in "en", "de":
                learnt = [m.term for m in members if (m.class_, m.language) == (name, language) and m.round]
                yield f"{name}_{language}", score.judge_by_heads(folder, name, language, learnt)["p100"]

    def pivot(self):
        french = dict(score.read_columns(self.data / "languages/fr/terms.tsv", "source", "targets"))
        german = score.read_columns(self.gold, "source", "targets")
        terms = {targets.split("|")[0]: french[english] for english, targets in german if english in french}
        gold = self.table([("source", "targets"), *terms.items()], "gold.tsv")
        lexicon = lexiloom.pivot_lexicon(self.software, self.messages("fr"), list(terms), ["de", "fr"])
        answers = self.table([("source", "target"), *((pair.source, pair.target) for pair in lexicon.pairs())])
        yield "de_fr_first", score.terms(gold, answers)["at1"]

    def job(self):
        """A run of segments is the job, less those that the project has."""
        middle, job = len(self.pairs) // 2 // EVERY * EVERY, self.folder / "job.txt"
        run = (english for number, (english, _) in enumerate(self.pairs[middle : middle + 1500]) if number % EVERY)
        job.write_text("\n\n".join(run), "utf-8")
        listed = glossary.by_name(lexiloom.glossary(self.software, job).entries)
        frequent = glossary.occurring(score.read_table(self.gold)[1:], job, 3)
        yield "listed", score.percent(sum(glossary.key(row[0]) in listed for row in frequent), len(frequent))

    def audit(self):
        pairs = audit.pairs_of(self.data, "languages/fr/corpus.tsv.gz", "fr", 2500)
        for spoil in audit.shifted, audit.scattered:
            found, others = audit.found(pairs, spoil(pairs), "fr", self.folder / spoil.__name__)
            yield from {f"{spoil.__name__}_found": found, f"{spoil.__name__}_others_spared": 100 - others}.items()

    def word_links(self):
        for name in "xlwa-en-es", "xlwa-en-hu":
            lines = score.bitext(source := self.data / "wordalign" / name).lower().splitlines()
            links = lexiloom.align_words([tuple(side.split() for side in line.split(" ||| ")) for line in lines])
            output = self.table([" ".join(f"{i}-{j}" for i, j in points)] for points in links)
            yield f"{name[-2:]}_100_less_aer", 100 - score.links(source, output)["aer"]

    def sentences(self):
        files = []
        for gold in sorted(self.data.glob("textberg/test*.gold.tsv")):
            german, french = (gold.with_name(gold.name.replace("gold.tsv", code)) for code in ("de", "fr"))
            lexiloom.align_files(german, french, self.folder / gold.name, ["de", "fr"], format="beads")
            files += gold, self.folder / gold.name
        yield "f1", score.beads(*files)["f1"]

    def tags(self):
        for language in "en", "de", "fi":
            sentences = tagging.read_part(self.data, language, "test")[:300]
            yield language, tagging.on_treebank(tagging.lexiloom_tagger(language), sentences)[0]

    def check(self):
        """It comes last, as it decides on the project's terms."""
        check.decide(self.software, "de")
        shares = dict(zip(check.KINDS, check.recall(self.software, "de", 0, show=False), strict=True))
        yield from ((f"{kind}_swaps_found", float(shares[kind].split()[0])) for kind in ("all", "unlisted"))
        unseen = [{"en": english, "de": german} for english, german in self.pairs[1 :: 5 * EVERY]]
        flagged = {finding.line for finding in lexiloom.check(self.software, unseen)}
        yield "segments_passed", 100 - score.percent(len(flagged), len(unseen))


MEASURES = [
    *("translation", "trust", "ranking", "acronyms", "classes", "pivot", "job"),
    *("audit", "word_links", "sentences", "tags", "check"),
]


def write_floors(floors):
    lines = ["# Percentages that `floors.py` must reach. `floors.py DATA --set` writes this file."]
    for measure in MEASURES:
        lines += ["", f"[{measure}]", *(f"{name} = {floor:.1f}" for name, floor in floors.get(measure, {}).items())]
    FLOORS.write_text("\n".join(lines) + "\n", "utf-8")


def main():
    parser = arguments(__doc__)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
    parser.add_argument("--set", action="store_true", help="put each floor a little below today's figure")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    floors, rows = tomllib.loads(FLOORS.read_text("utf-8")), []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        slices = Slices(options.data, Path(scratch))
        for measure in filter(options.only.__contains__, MEASURES):
            figures = dict(getattr(slices, measure)())
            if options.set:
                margin = SMALL_SAMPLE_MARGIN if measure in SMALL_SAMPLES else MARGIN
                floors[measure] = {name: figure - margin for name, figure in figures.items()}
            if figures.keys() != floors[measure].keys():
                sys.exit(f"{FLOORS} has other figures for {measure} than were measured: run with --set")
            rows += [[f"{measure}: {name}", float(figures[name]), floor] for name, floor in floors[measure].items()]
    print_table(["Per cent", "Now", "Floor"], rows)
    if options.set:
        write_floors(floors)
    if fallen := [name for name, figure, floor in rows if figure < floor]:
        sys.exit(f"Below the floor: {', '.join(fallen)}")


if __name__ == "__main__":
    main()
