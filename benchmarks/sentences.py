"""Sentence alignment: accuracy beside Gale-Church, unrelated scripts with missing chapters, speed, and collections."""

import random
import re
import string
import tempfile
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path

from harness import LEXILOOM, arguments, measure, print_table, read_table, score
from nltk.translate.gale_church import align_blocks

from lexiloom.text.sentences import split_sentences

DOCUMENT = 100
"""The sentences in each document of a collection."""
CHAPTER = 300
"""The sentences in the preface that the translation lacks, and in the chapter that the original lacks."""
DROPPED, MERGED = 0.03, 0.06
"""On each side, the share of the other sentences that are left out, and that are joined with the next."""


def lexiloom(source, target, languages, output):
    return measure(LEXILOOM, "align-sentences", source, target, "-l", languages, "--format", "beads", "-o", output)


def gale_church(source, target, _, output):
    """NLTK returns links between sentences, so those that share a sentence are put back into one bead."""
    lengths = ([len(row[0].strip()) for row in read_table(path)] for path in (source, target))
    beads = []
    for i, j in sorted(align_blocks(*lengths)):
        if not beads or (i not in beads[-1][0] and j not in beads[-1][1]):
            beads.append((set(), set()))
        beads[-1][0].add(i)
        beads[-1][1].add(j)
    write_beads(output, beads)


def write_beads(path, beads):
    write_lines(path, ("\t".join(",".join(map(str, sorted(side))) for side in bead) for bead in beads))


def write_lines(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")


def textberg(data, folder):
    rows, tests = [], [f"test{n}" for n in range(7)]
    for name, align in (("Gale-Church (NLTK)", gale_church), ("Lexiloom", lexiloom)):
        files = {}
        for document in ("dev", *tests):
            base, output = data / "textberg" / document, folder / f"{document}.beads"
            align(base.with_suffix(".de"), base.with_suffix(".fr"), "de,fr", output)
            files[document] = base.with_suffix(".gold.tsv"), output
        dev, test = (score(data, "beads", *(p for d in part for p in files[d]))["f1"] for part in (["dev"], tests))
        rows.append((name, dev, test))
    print_table(("Text+Berg, strict F1", "Development", "Test"), rows)

    bins = defaultdict(Counter)
    for gold, output in map(files.get, tests):
        right = {tuple(row) for row in read_table(gold)}
        for source, target, confidence in read_table(output):
            if source and target:
                bins[next(low for low in (0.99, 0.9, 0.5, 0) if float(confidence) >= low)][
                    (source, target) in right
                ] += 1
    rows = [(str(low), found.total(), 100 * found[True] / found.total()) for low, found in sorted(bins.items())]
    print_table(("Confidence from", "Test pairs", "Exactly right, %"), rows)


def damage(pairs, chapter=CHAPTER, seed=0, join=" ".join):
    """Return two documents that lack a chapter each and drop and merge sentences, and their beads."""
    chance, sides, beads = random.Random(seed), ([], []), []
    place, middle = 0, len(pairs) // 2
    while place < len(pairs):
        side, luck = chance.randrange(2), chance.random() / 2
        if in_chapter := place < chapter or middle <= place < middle + chapter:
            side = int(place >= middle)
        if in_chapter or luck < DROPPED:
            sides[side].append(pairs[place][side])
            place += 1
            continue
        size = 2 if luck < DROPPED + MERGED else 1
        texts = list(zip(*pairs[place : place + size], strict=True))
        texts[side] = [join(texts[side])]
        beads.append([range(len(lines), len(lines) + len(new)) for lines, new in zip(sides, texts, strict=True)])
        for lines, new in zip(sides, texts, strict=True):
            lines.extend(new)
        place += size
    return sides, beads


def write_damaged(pairs, folder):
    sides, beads = damage(pairs)
    paths = [folder / name for name in ("a.txt", "b.txt", "gold.beads")]
    write_lines(paths[0], sides[0])
    write_lines(paths[1], sides[1])
    write_beads(paths[2], beads)
    return paths


def scripts(data, folder):
    header, *news = read_table(data / "corpora" / "ntrex.tsv.gz")
    rows, output = [], folder / "out.beads"
    for language in ("ru", "zh", "ko"):
        rows.append([f"en-{language}"])
        for shared in ("$^", "[0-9A-Za-z]"):
            pairs = [(row[0], re.sub(shared, "", row[header.index(language)])) for row in news]
            source, target, gold = write_damaged(pairs, folder)
            lexiloom(source, target, f"en,{language}", output)
            rows[-1].append(score(data, "beads", gold, output)["f1"])
    print_table(("News with gaps, strict F1", "As written", "Without digits and Latin letters"), rows)


def read_news(data):
    return [(row[0], row[1]) for row in read_table(data / "corpora" / "ntrex.tsv.gz")[1:]]


def copies(news):
    """Yield shuffled copies of some pairs for ever, each with its own cipher for rare words, so that none repeats."""
    counts = Counter(word for pair in news for text in pair for word in text.split())
    chance = random.Random(0)
    while True:
        cipher = str.maketrans(string.ascii_lowercase, "".join(chance.sample(string.ascii_lowercase, 26)))
        for pair in chance.sample(news, len(news)):
            yield [" ".join(word.translate(cipher) if counts[word] < 2 else word for word in t.split()) for t in pair]


def speed(data, folder):
    rows = []
    for size in (2_000, 50_000, 100_000):
        pairs = list(islice(copies(read_news(data)), round((size + CHAPTER) * 1.1)))
        source, translation, gold = write_damaged(pairs, folder)
        as_beads = lexiloom(source, translation, "en,de", folder / "out.beads")
        as_tmx = measure(LEXILOOM, "align-sentences", source, translation, "-l", "en,de", "-o", folder / "out.tmx")
        f1 = score(data, "beads", gold, folder / "out.beads")["f1"]
        megabytes = round(max(as_beads.megabytes, as_tmx.megabytes))
        rows.append((f"{len(read_table(source)):,}", as_beads.seconds, as_tmx.seconds, megabytes, f1))
    print_table(("Sentences, en-de", "Seconds, beads", "Seconds, TMX", "MB", "Strict F1"), rows)


def collection(data, folder):
    """Convert folders of short documents. Each line must stay one sentence, so merged ones lose their inner stop."""
    pairs = copies(
        [(e, g) for e, g in read_news(data) if len(split_sentences(e, "en") + split_sentences(g, "de")) == 2]
    )
    rows, gold, written, output = [], Counter(), 0, folder / "out.tsv"
    (documents := folder / "documents").mkdir()
    for size in (200, 2_000):
        for number in range(written, size):
            sides, beads = damage(list(islice(pairs, DOCUMENT)), 0, number, run_on)
            gold.update(
                tuple(" ".join(s[i] for i in part) for s, part in zip(sides, bead, strict=True)) for bead in beads
            )
            for language, lines in zip(("en", "de"), sides, strict=True):
                write_lines(documents / f"news_{number}_{language}.txt", lines)
        written, cost = size, measure(LEXILOOM, "convert", documents, "-l", "en,de", "-o", output)
        found = Counter(map(tuple, read_table(output)[1:]))
        f1 = 200 * (found & gold).total() / (found.total() + gold.total())
        rows.append((f"{size:,}", cost.seconds, round(cost.megabytes), f1))
    print_table(("Document pairs, en-de", "Seconds", "MB", "Strict F1"), rows)


def run_on(sentences):
    return " ".join([*(sentence.rstrip('.!?"“”') for sentence in sentences[:-1]), sentences[-1]])


if __name__ == "__main__":
    tables = {table.__name__: table for table in (textberg, scripts, speed, collection)}
    parser = arguments(__doc__)
    parser.add_argument("--table", choices=tables, help="print only this table")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in [options.table] if options.table else tables:
            tables[name](options.data, Path(scratch))
