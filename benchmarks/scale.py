"""Every command and its function at three sizes, threads against each other and against Dask, and rebuilding."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import peers
import regex
from harness import LEXILOOM, arguments, measure, print_table, read_table
from terms import write_bitext

import lexiloom

WORD = regex.compile(r"(?<![%\\\w])\p{L}{3,}")
MARKS = ["", "ba", "ko", "di", "fu", "ge", "lo", "mi", "nu", "pa"]
RARE = 3
CLASSES = ("process", "quality")
SIZES = ["2,000", "126,000", "1.26 million"]


def varied(texts):
    """Yield ten copies of some texts. In all but the first, rare words and each text's rarest word get a prefix."""
    counts = Counter(word.lower() for text in texts for word in WORD.findall(text))

    def template(text):
        rarest = min((counts[word.lower()] for word in WORD.findall(text)), default=0)
        return WORD.sub(lambda word: "\0" * (counts[word[0].lower()] <= max(RARE, rarest)) + word[0], text)

    templates = list(map(template, texts))
    for mark in MARKS:
        capitalised = regex.compile(r"\0(\p{Lu})")
        for text in templates:
            text = capitalised.sub(lambda first, mark=mark: (mark + first[1]).capitalize(), text)
            yield text.replace("\0", mark)


def write_corpora(data, folder, language):
    """Write English with one language at each size, and return the files."""
    header, *rows = read_table(data / "software/corpus.tsv.gz")
    pairs = [(row[1], row[header.index(language)]) for row in rows if row[header.index(language)]]
    large = zip(*(varied(column) for column in zip(*pairs, strict=True)), strict=True)
    paths = {size: folder / f"{language}-{number}.tsv" for number, size in enumerate(SIZES)}
    for path, chosen in zip(paths.values(), (pairs[:: len(pairs) // 2000][:2000], pairs, large), strict=True):
        with path.open("w", encoding="utf-8") as file:
            file.write(f"en\t{language}\n")
            file.writelines(f"{english}\t{other}\n" for english, other in chosen)
    return paths


def build(corpus, project, *options):
    shutil.rmtree(project, ignore_errors=True)
    return measure(LEXILOOM, "build", corpus, "-o", project, *options)


def commands(data, folder, german, french):
    """Time each command on one size, and yield its name and cost."""
    project, other, out = folder / "project", folder / "other", folder / "out"
    terms = [row[0] for row in read_table(data / "software/terms.en-de.tsv")[1:]]
    (folder / "terms.txt").write_text("\n".join(terms), "utf-8")
    seeds = [f"--seeds={name}={data}/classes/seeds.{name}.txt" for name in CLASSES]
    yield "`build`", build(german, project)
    yield "`build`, nothing changed", measure(LEXILOOM, "build", "-o", project)
    yield "`convert` to TMX", measure(LEXILOOM, "convert", german, "-o", f"{out}.tmx")
    yield "`convert` from TMX", measure(LEXILOOM, "convert", f"{out}.tmx", "-o", f"{out}.tsv")
    write_bitext(german, "de", folder / "bitext")
    yield "`align`", measure(LEXILOOM, "align", folder / "bitext")
    yield "`show`", measure(LEXILOOM, "show", project, "file")
    yield "`translate`, 3,428 terms", measure(LEXILOOM, "translate", project, folder / "terms.txt", "-o", out)
    yield "`export` to TBX", measure(LEXILOOM, "export", project, "-o", f"{out}.tbx")
    yield "`export` to XLSX", measure(LEXILOOM, "export", project, "-o", f"{out}.xlsx")
    yield "`phrases`", measure(LEXILOOM, "phrases", project, "-l", "en,de", "-o", out)
    yield "`grow`, two classes", measure(LEXILOOM, "grow", project, *seeds, "--size", 1000, "-o", f"{out}.tsv")
    build(french, other)
    yield "`pivot`", measure(LEXILOOM, "pivot", project, other, "--format", "pairs", "-o", out)
    measure(LEXILOOM, "export", project, "--format", "deepl", "--all", "--top", 2000, "-o", out)
    (folder / "glossary.tsv").write_text("en\tde\n" + out.read_text("utf-8"), "utf-8")
    yield "`import`, 2,000 terms", measure(LEXILOOM, "import", project, folder / "glossary.tsv", "--accept-all")
    yield "`check` against them", measure(LEXILOOM, "check", project, german, statuses=(0, 1))


def functions(data, folder, german):
    """Time the function behind each of `commands`, on the files that they left, with segments given from memory."""
    rows, path, out = read_table(german)[1:], folder / "by-functions", folder / "out"
    segments = [{"en": english, "de": other} for english, other in rows]
    pairs = [line.split(" ||| ") for line in (folder / "bitext").read_text("utf-8").split("\n")[:-1]]
    terms = (folder / "terms.txt").read_text("utf-8").split("\n")
    seeds = {name: (data / f"classes/seeds.{name}.txt").read_text("utf-8").splitlines() for name in CLASSES}
    shutil.rmtree(path, ignore_errors=True)

    def project():
        return lexiloom.Project(path)

    for call in [
        lambda: lexiloom.build(segments, path),
        lambda: lexiloom.build(None, path),
        lambda: lexiloom.convert([german], f"{out}.tmx"),
        lambda: lexiloom.convert([f"{out}.tmx"], f"{out}.tsv"),
        lambda: lexiloom.align_words(pairs),
        lambda: lexiloom.find_entry(project(), "file"),
        lambda: lexiloom.translate(project(), terms),
        lambda: lexiloom.export(project(), f"{out}.tbx"),
        lambda: lexiloom.export(project(), f"{out}.xlsx"),
        lambda: lexiloom.write_phrases(project(), out, ["en", "de"]),
        lambda: lexiloom.grow(project(), seeds, size=1000),
        lambda: lexiloom.pivot_lexicon(project(), lexiloom.Project(folder / "other")).write(out, "pairs"),
        lambda: lexiloom.import_glossary(project(), folder / "glossary.tsv", accept_all=True),
        lambda: list(lexiloom.check(project(), segments)),
    ]:
        start = time.perf_counter()
        call()
        yield time.perf_counter() - start


def every_command(data, folder, german, with_peers):
    french = write_corpora(data, folder, "fr")
    costs, calls = [], []
    for size in SIZES:
        costs.append(dict(commands(data, folder, german[size], french[size])))
        if size == SIZES[0]:
            list(functions(data, folder, german[size]))  # a program imports once
        calls.append([f"{seconds:.2f}" for seconds in functions(data, folder, german[size])])
    rows = [
        [name, *(f"{cost[name].seconds:.1f} s, {cost[name].megabytes:,.0f} MB" for cost in costs), ratio]
        for name, ratio in ((name, costs[2][name].seconds / cost.seconds) for name, cost in costs[1].items())
    ]
    if with_peers:
        eflomal = peers.eflomal(folder / "bitext")
        rows.append(["eflomal", "", "", f"{eflomal.seconds:.1f} s, {eflomal.megabytes:,.0f} MB", ""])
    print_table(["Segments", *SIZES, "Last two, ratio"], rows)
    print_table(["Seconds for the function of", *SIZES], zip(costs[0], *calls, strict=True))


@contextmanager
def cluster(port=8799):
    """Start a scheduler and two workers of one thread on this machine. Yield its address and the workers."""
    dask, address = Path(sys.executable).with_name("dask"), f"tcp://127.0.0.1:{port}"
    local, quiet = ["--host", "127.0.0.1", "--no-dashboard"], {"stderr": subprocess.DEVNULL}
    scheduler = [dask, "scheduler", "--port", str(port), "--dashboard-address", "127.0.0.1:0", *local]
    worker = [dask, "worker", address, "--nthreads", "1", "--no-nanny", *local]
    processes = [subprocess.Popen(command, **quiet) for command in (scheduler, worker, worker)]
    try:
        time.sleep(4)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def workers(folder, german):
    project, rows = folder / "project", []

    def run(corpus, *options):
        seconds = build(corpus, project, *options).seconds
        return seconds, hashlib.sha256((project / "termbase.tbx").read_bytes()).digest()

    for size, repeats in zip(SIZES[1:], (7, 3), strict=True):
        runs = [[run(german[size], "--threads", count) for count in (1, 2)] for _ in range(repeats)]
        one, two = ((median(seconds for seconds, _ in some), some[0][1]) for some in zip(*runs, strict=True))
        with cluster() as (address, processes):
            dask = run(german[size], "--scheduler", address)
            threading.Timer(dask[0] / 2, processes[0].kill).start()
            killed = run(german[size], "--scheduler", address)
        same = "yes" if len({result[1] for result in (one, two, dask, killed)}) == 1 else "NO"
        rows.append(
            [size, one[0], two[0], f"{one[0] / two[0]:.2f}", dask[0], f"{dask[0] / two[0]:.2f}", killed[0], same]
        )
    header = ["One thread", "Two threads", "Speed-up", "Two Dask workers", "Against two threads", "One worker killed"]
    print_table(["Seconds for `build`", *header, "Same bytes"], rows)


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=["commands", "workers"])
    parser.add_argument("--no-peers", action="store_true", help="leave out eflomal, which takes minutes")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        corpora = write_corpora(options.data, scratch, "de")
        if options.only != "workers":
            every_command(options.data, scratch, corpora, not options.no_peers)
        if options.only != "commands":
            workers(scratch, corpora)
