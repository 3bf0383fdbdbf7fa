"""Whether every sample file is read as listed, and how fast each format is read."""

import gzip
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from xml.sax.saxutils import escape

import harness

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.inputs import ReadOptions, Report, find_sources
from lexiloom.project.converting import read_segments

TMX_TARGET = 70_000
NEEDS_ENCODING = {"po/utf8-declared-as-cp1251.po": "utf-8"}
READ = "import sys; from lexiloom.project.converting import read_segments; sum(1 for _ in read_segments(sys.argv[1:]))"

PLAIN_UNIT = '<tu>\n<tuv xml:lang="en"><seg>{0}</seg></tuv>\n<tuv xml:lang="de"><seg>{1}</seg></tuv>\n</tu>\n'
CAT_UNIT = """<tu creationdate="20240101T120000Z" creationid="a" changedate="20240101T120000Z" usagecount="1">
<prop type="x-Context">0, 0</prop><prop type="x-Origin">TM</prop><prop type="x-ConfirmationLevel">Translated</prop>
<tuv xml:lang="en-US"><seg>{0}</seg></tuv>\n<tuv xml:lang="de-DE"><seg>{1}</seg></tuv>\n</tu>\n"""
TAGGED = '<bpt i="1" type="bold" x="1"/>{}<ept i="1"/> <ph x="2" type="3"/>{}'
TMX = '<?xml version="1.0"?>\n<tmx version="1.4"><header srclang="en"/><body>\n', "</body></tmx>\n"
XLIFF = '<xliff version="1.2"><file source-language="en" target-language="de"><body>\n', "</body></file></xliff>"
XLIFF_UNIT = '<trans-unit id="1">\n<source>{0}</source>\n<target>{1}</target>\n</trans-unit>\n'


def check_samples(folder):
    header, *rows = harness.read_table(folder / "expected.tsv")
    misses = [(row[0], miss) for row in rows if (miss := compare(folder, dict(zip(header, row, strict=True))))]
    harness.print_table(["Sample files", "Read as listed", "Target"], [[len(rows), len(rows) - len(misses), len(rows)]])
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
    if not count <= len(segments) <= count + int(expected["plural_units"]):
        return f"{len(segments)} segments, not {count}"
    for position, side in enumerate("ab" if segments else ""):
        code = expected[f"lang_{side}"]
        language = options.languages[position if code == "und" else listed.index(code)]
        # The listed text is that of a whole unit, which may hold several segments.
        text = " ".join(segment.texts[language] for segment in segments if segment[1:] == segments[0][1:])
        if text != expected[f"text_{side}"]:
            return f"{text!r}, not {expected[f'text_{side}']!r}"
    return None


def write_xml(path, frame, unit, pairs, encoding="utf-8", tagged_every=0):
    with path.open("w", encoding=encoding) as file:
        file.write(frame[0])
        for number, pair in enumerate(pairs):
            texts = map(escape, pair)
            if tagged_every and number % tagged_every == 0:
                texts = (TAGGED.format(*text.partition(" ")[::2]) for text in texts)
            file.write(unit.format(*texts))
        file.write(frame[1])
    return path


def write_po(path, pairs):
    with path.open("w", encoding="utf-8") as file:
        file.write('msgid ""\nmsgstr "Language: de\\nContent-Type: text/plain; charset=UTF-8\\n"\n\n')
        for number, pair in enumerate(pairs):
            source, target = (text.replace("\\", "\\\\").replace('"', '\\"') for text in pair)
            file.write(f'#: main.c:{number}\nmsgctxt "{number}"\nmsgid "{source}"\nmsgstr "{target}"\n\n')
    return path


def rate(read, runs):
    """Return the number of items that `read` yields, and the best rate of several runs."""
    best = float("inf")
    for _ in range(runs):
        start = time.perf_counter()
        count = sum(1 for _ in read())
        best = min(best, time.perf_counter() - start)
    return f"{count:,}", f"{round(count / best, -3):,.0f}"


def time_formats(corpus, scratch, pairs):
    for language, texts in zip(("en", "de"), zip(*pairs, strict=True), strict=True):
        (scratch / f"corpus.{language}").write_text("\n".join(texts) + "\n", encoding="utf-8")
    plain = scratch / "corpus.tsv"
    plain.write_bytes(gzip.decompress(corpus.read_bytes()))
    cases = {
        "TMX": [write_xml(scratch / "plain.tmx", TMX, PLAIN_UNIT, pairs)],
        "TMX, UTF-16, properties, codes in every fourth unit": [
            write_xml(scratch / "cat.tmx", TMX, CAT_UNIT, pairs, "utf-16", tagged_every=4)
        ],
        "XLIFF": [write_xml(scratch / "plain.xlf", XLIFF, XLIFF_UNIT, pairs)],
        "Line-aligned": [scratch / "corpus.en", scratch / "corpus.de"],
        "TSV, five languages": [plain],
        "TSV, five languages, gzipped": [corpus],
    }
    rows = [
        [name, *rate(lambda paths=paths: read_segments(paths), 2), f"{TMX_TARGET:,}" if "TMX" in name else ""]
        for name, paths in cases.items()
    ]
    harness.print_table(["Input", "Units", "Units a second", "Target"], rows)


def time_catalogues(scratch, pairs):
    import polib
    from babel.messages.pofile import read_po

    path = write_po(scratch / "de.po", pairs[:30_000])
    readers = {
        "Lexiloom": lambda: read_segments([path]),
        "polib": lambda: polib.pofile(str(path)),
        "Babel": lambda: (message for message in read_po(path.read_bytes().splitlines()) if message.id),
    }
    harness.print_table(["PO reader", "Entries", "Entries a second"], [[n, *rate(r, 2)] for n, r in readers.items()])


def measure_memory(scratch, pairs):
    rows = []
    for count in (10_000, 1_000_000):
        path = write_xml(scratch / "sized.tmx", TMX, PLAIN_UNIT, islice(cycle(pairs), count))
        rows.append([f"{count:,}", *harness.measure(sys.executable, "-c", READ, path)])
    harness.print_table(["TMX units", "Seconds, whole process", "Peak MB"], rows)


def main():
    parser = harness.arguments(__doc__)
    parser.add_argument("--only", choices=["samples", "formats", "catalogues", "memory"], help="print one table")
    arguments = parser.parse_args()
    corpus = arguments.data / "software/corpus.tsv.gz"
    pairs = [(row[1], row[2]) for row in harness.read_table(corpus)[1:] if row[2]]
    with tempfile.TemporaryDirectory() as folder:
        tables = {
            "samples": lambda: check_samples(arguments.data / "formats"),
            "formats": lambda: time_formats(corpus, Path(folder), pairs),
            "catalogues": lambda: time_catalogues(Path(folder), pairs),
            "memory": lambda: measure_memory(Path(folder), pairs),
        }
        for name, table in tables.items():
            if arguments.only in (None, name):
                table()


if __name__ == "__main__":
    main()
