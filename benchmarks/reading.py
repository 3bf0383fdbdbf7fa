"""Whether every sample file is read as listed, and the time and memory that each format takes at three sizes."""

import re
import shutil
import sys
import tempfile
import time
from pathlib import Path

import harness
from reading_files import WRITERS

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.inputs import ReadOptions, Report, find_sources
from lexiloom.formats.report import DRAFT, NOT_FOR_TRANSLATION
from lexiloom.project.converting import read_segments

NEEDS_ENCODING = {"po/utf8-declared-as-cp1251.po": "utf-8"}
SIZES = ["2,000", "126,000", "1.26 million"]
ALIGNED = "EPO XML"
READ = """import sys
from lexiloom.core.workers import Threads
from lexiloom.formats.inputs import ReadOptions, Report, find_sources
from lexiloom.formats.parallel_read import read_sources
report = Report()
for _ in read_sources(find_sources(sys.argv[1:], ReadOptions(), report), report, Threads()): pass
sys.exit("\\n".join(report.summary()) or None)"""


def check_samples(folder):
    header, *rows = harness.read_table(folder / "expected.tsv")
    misses = [(row[0], miss) for row in rows if (miss := compare(folder, dict(zip(header, row, strict=True))))]
    harness.print_table(["Sample files", "Read as listed"], [[len(rows), len(rows) - len(misses)]])
    if misses:
        harness.print_table(["File", "Difference"], misses)


def compare(folder, expected):
    """Read a file with its listed languages, or with en,fi where it names none, and say what differs."""
    listed = expected["languages"].split(",")
    stand_ins = ["en", "ru" if "ru" in expected["file"] else "fi"]
    languages = [stand_ins[position] if code == "und" else code for position, code in enumerate(listed)]
    options, report = ReadOptions(languages, NEEDS_ENCODING.get(expected["file"])), Report()
    try:
        sources = find_sources([folder / expected["file"]], options, report)
        segments = [segment for source in sources for batch in source.read(report) for segment in batch]
    except LexiloomError as error:
        return str(error)
    count = int(expected["segments"])
    if expected["file"].startswith("xliff/"):  # the listed counts ignore states
        count -= report.counts[DRAFT] + report.counts[NOT_FOR_TRANSLATION]
    if not count <= len(segments) <= count + int(expected["plural_units"]):
        return f"{len(segments)} segments, not {count}"
    for position, side in enumerate("ab" if segments else ""):
        code = expected[f"lang_{side}"]
        language = options.languages[position if code == "und" else listed.index(code)]
        # The listed text is that of a whole unit, which may hold several segments.
        text = " ".join(segment.texts[language] for segment in segments if segment[1:] == segments[0][1:])
        # The list puts nothing where a code stood, even one for a line break.
        if not re.fullmatch(" ?".join(map(re.escape, expected[f"text_{side}"])), text):
            return f"{text!r}, not {expected[f'text_{side}']!r}"
    return None


def time_formats(pairs, scratch, sizes, formats):
    """Time whole processes. Documents are read as far as their paragraphs, and patents are then converted too."""
    corpora = dict(zip(SIZES, [(pairs[:: len(pairs) // 2000][:2000], 1), (pairs, 1), (pairs, 10)], strict=True))
    rows = {}
    for name in formats:
        for size in sizes:
            (folder := scratch / "input").mkdir()
            WRITERS[name](folder, *corpora[size])
            commands = {name: (sys.executable, "-c", READ, folder)}
            if name == ALIGNED:
                commands[f"{name}, aligned by `convert`"] = harness.LEXILOOM, "convert", folder, "-o", scratch / "a.tsv"
            for row, command in commands.items():
                cost = harness.measure(*command)
                rows.setdefault(row, []).append(f"{cost.seconds:.2f} s, {cost.megabytes:,.0f} MB")
            shutil.rmtree(folder)
    harness.print_table(["Segments", *sizes], [[name, *costs] for name, costs in rows.items()])


def compare_peers(pairs, scratch):
    import polib
    from babel.messages.pofile import read_po

    for name in ("TMX", "PO"):
        WRITERS[name](scratch, pairs[:30_000], 1)
    catalogue = scratch / "0/de.po"
    readers = {
        "TMX, Lexiloom": lambda: read_segments([scratch / "text.tmx"]),
        "PO, Lexiloom": lambda: read_segments([catalogue]),
        "PO, polib": lambda: polib.pofile(str(catalogue)),
        "PO, Babel": lambda: (message for message in read_po(catalogue.read_bytes().splitlines()) if message.id),
    }
    rows = [[name, *rate(read)] for name, read in readers.items()]
    harness.print_table(["Reader", "Units", "Units a second"], rows)


def rate(read, runs=2):
    """Return the number of items that `read` yields, and the best rate of several runs."""
    best = float("inf")
    for _ in range(runs):
        start = time.perf_counter()
        count = sum(1 for _ in read())
        best = min(best, time.perf_counter() - start)
    return f"{count:,}", f"{round(count / best, -3):,.0f}"


def main():
    parser = harness.arguments(__doc__)
    parser.add_argument("--only", choices=["samples", "formats", "peers"], help="print one table")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
    parser.add_argument("--formats", nargs="+", choices=WRITERS, default=WRITERS)
    arguments = parser.parse_args()
    pairs = [(row[1], row[2]) for row in harness.read_table(arguments.data / "software/corpus.tsv.gz")[1:] if row[2]]
    with tempfile.TemporaryDirectory() as folder:
        tables = {
            "samples": lambda: check_samples(arguments.data / "formats"),
            "formats": lambda: time_formats(pairs, Path(folder), arguments.sizes, arguments.formats),
            "peers": lambda: compare_peers(pairs, Path(folder)),
        }
        for name, table in tables.items():
            if arguments.only in (None, name):
                table()


if __name__ == "__main__":
    main()
