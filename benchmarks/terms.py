"""The quality and the speed of `build` and `translate`, beside eflomal with phrase extraction."""

import shutil
import tempfile
from collections import Counter, defaultdict
from importlib.resources import files
from pathlib import Path

import peers
import regex
from harness import LEXILOOM, arguments, measure, print_table, read_table, score

RUNS = 5
FIRST_ANSWER_TARGETS = {"de": 80, "fr": 83, "es": "", "ko": ""}
TOKEN = regex.compile(r"\w+(?:-\w+)*|\S")


def write_bitext(corpus, language, path):
    """Write the pairs of English and one language as aligners take them: tokenised, in lower case."""
    header, *rows = read_table(corpus)
    columns = header.index("en"), header.index(language)
    pairs = [[TOKEN.findall(row[column].lower().replace("|", "/")) for column in columns] for row in rows]
    pairs = [pair for pair in pairs if all(pair)]
    path.write_text("".join(f"{' '.join(source)} ||| {' '.join(target)}\n" for source, target in pairs), "utf-8")
    return pairs


def write_commonest_phrases(pairs, links, terms, path):
    """Translate each term by the phrases that are consistent with the links, commonest first."""
    wanted, found = {tuple(TOKEN.findall(term)): term for term in terms}, defaultdict(Counter)
    for (source, target), points in zip(pairs, peers.read_links(links), strict=True):
        for start in range(len(source)):
            for stop in range(start + 1, min(start + 4, len(source)) + 1):
                term = wanted.get(tuple(source[start:stop]))
                if term and (linked := [j for i, j in points if start <= i < stop]):
                    first, last = min(linked), max(linked)
                    if all(start <= i < stop for i, j in points if first <= j <= last):
                        found[term][" ".join(target[first : last + 1])] += 1
    rows = (f"{term}\t{phrase}\n" for term, phrases in found.items() for phrase, _ in phrases.most_common(5))
    path.write_text("source\ttarget\n" + "".join(rows), "utf-8")


def translate(data, project, language, folder):
    gold = data / f"software/terms.en-{language}.tsv"
    terms = [row[0] for row in read_table(gold)[1:]]
    (folder / "terms.txt").write_text("\n".join(terms), "utf-8")
    measure(LEXILOOM, "translate", project, folder / "terms.txt", "-l", f"en,{language}", "-o", folder / "pairs.tsv")
    return terms, score(data, "terms", gold, folder / "pairs.tsv")


def quality(data, folder, languages, with_peers):
    corpus, rows = data / "software/corpus.tsv.gz", []
    for language in languages:
        measure(LEXILOOM, "build", corpus, "-l", f"en,{language}", "-o", folder / language)
        terms, result = translate(data, folder / language, language, folder)
        peer = ""
        if with_peers and language == "de":
            pairs = write_bitext(corpus, language, folder / "bitext")
            peers.eflomal(folder / "bitext", folder / "links")
            write_commonest_phrases(pairs, folder / "links", terms, folder / "peer.tsv")
            peer = score(data, "terms", data / "software/terms.en-de.tsv", folder / "peer.tsv")["at1"]
        target = FIRST_ANSWER_TARGETS[language]
        rows.append([f"`translate` en-{language}, first answer", result["at1"], peer, target])
        rows.append([f"`translate` en-{language}, in the first five", result["at5"], "", ""])
    if "de" in languages:
        measure(LEXILOOM, "export", folder / "de", "--format", "pairs", "-o", folder / "pairs.tsv")
        result = score(data, "terms", data / "software/terms.en-de.tsv", folder / "pairs.tsv", 20_000)
        rows.append(["Gold terms among the first 20,000 entries, first translation right", result["at1"], "", 62])
    measure(LEXILOOM, "build", data / "acter/documents", "-l", "en,fr,nl", "-o", folder / "acter")
    for language, other in ("en", "fr"), ("fr", "en"), ("nl", "en"):
        pair = f"{language},{other}"
        measure(LEXILOOM, "export", folder / "acter", "-l", pair, "--format", "pairs", "-o", folder / "pairs.tsv")
        result = score(data, "list", data / f"acter/terms.{language}.tsv", folder / "pairs.tsv")
        rows.append(
            [f"ACTER {language}, terms among the first 200", result["p200"], "", 60 if language == "en" else ""]
        )
    print_table(["Per cent", "Lexiloom", "eflomal and phrase extraction", "Target"], rows)


def typical(*command, project=None, **options):
    """Return the median cost of a command. A `project` is built from nothing each time."""
    costs = []
    for _ in range(RUNS):
        if project:
            shutil.rmtree(project, ignore_errors=True)
        costs.append(measure(LEXILOOM, *command, *(["-o", project] if project else []), **options))
    return sorted(costs)[RUNS // 2]


def small_jobs(folder):
    example, project = files("lexiloom") / "data/example.tmx", folder / "example"
    caches = dict.fromkeys(["NUMBA_CACHE_DIR", "XDG_CACHE_HOME"], str(folder / "cache"))
    yield (
        "`build` of the example, first run",
        measure(LEXILOOM, "build", example, "-o", folder / "first", env=caches),
        30,
    )
    yield "`build` of the example", typical("build", example, project=project), 1.0
    (folder / "glossary.tsv").write_text("en\tde\nwear ring\tSpaltring\n", "utf-8")
    (folder / "segment.tsv").write_text("en\tde\nReplace the wear ring.\tErsetzen Sie den Ring.\n", "utf-8")
    (folder / "term.txt").write_text("wear ring\n", "utf-8")
    measure(LEXILOOM, "import", project, folder / "glossary.tsv")
    yield "`check` of one segment", typical("check", project, folder / "segment.tsv", statuses=[1]), 0.6
    yield "`translate` of one term", typical("translate", project, folder / "term.txt", "-l", "en,de", "-o", "-"), 0.4
    yield "`--help`", typical("--help"), 0.3


def large_builds(corpus, folder):
    write_bitext(corpus, "de", folder / "bitext")
    yield "eflomal, the en-de links alone", (eflomal := peers.eflomal(folder / "bitext")), ""
    yield "`build -l en,de`", typical("build", corpus, "-l", "en,de", project=folder / "timed"), eflomal.seconds / 8
    header, *rows = read_table(corpus)
    rows = [row for row in rows if row[header.index("de")] and row[header.index("ko")]]
    (both := folder / "both.tsv").write_text("".join("\t".join(row) + "\n" for row in [header, *rows]), "utf-8")
    german, korean = (typical("build", both, "-l", f"en,{code}", project=folder / "timed") for code in ("de", "ko"))
    yield f"German, the {len(rows):,} segments that Korean has too", german, ""
    yield "Korean, the same", korean, 1.5 * german.seconds


def speed(data, folder):
    timed = [*small_jobs(folder), *large_builds(data / "software/corpus.tsv.gz", folder)]
    rows = [[name, f"{cost.seconds:.2f}", round(cost.megabytes), target] for name, cost, target in timed]
    print_table(["Whole process", "Seconds", "MB", "Target, s"], rows)


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=["quality", "speed"])
    parser.add_argument("--languages", default=",".join(FIRST_ANSWER_TARGETS))
    parser.add_argument("--no-peers", action="store_true", help="leave eflomal out of the quality table")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if options.only != "speed":
            quality(options.data, Path(scratch), options.languages.split(","), not options.no_peers)
        if options.only != "quality":
            speed(options.data, Path(scratch))
