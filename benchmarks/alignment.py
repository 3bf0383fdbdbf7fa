"""Word alignment against eflomal and fast_align: error rates, speed, and speed at ten times the size."""

import statistics
import tempfile
from collections import Counter
from pathlib import Path

import peers
import regex
from harness import LEXILOOM, arguments, measure, print_table, read_table, score
from score import bitext as gold_bitext

XL_WA = ["xlwa-en-es", "xlwa-en-it", "xlwa-en-nl", "xlwa-en-ru", "xlwa-en-hu"]
HANSARDS = "hansards-en-fr"
TOKEN = regex.compile(r"\w+(?:[-'’]\w+)*|\S")
COPIES, RARE = 10, 3
RUNS = 3


def lexiloom(bitext, links, *options):
    return measure(LEXILOOM, "align", bitext, *options, output=links)


def accuracy(data, folder, tools):
    bitext, links, rows = folder / "bitext", folder / "links", {name: [] for name in tools}
    for name in (*XL_WA, HANSARDS):
        # fast_align does not fold case itself
        bitext.write_text(gold_bitext(data / "wordalign" / name).lower(), "utf-8", newline="\n")
        for tool, align in tools.items():
            align(bitext, links)
            rows[tool].append(score(data, "links", data / "wordalign" / name, links)["aer"])
    header = ["Alignment error rate", *(name[-2:] for name in XL_WA), "XL-WA mean", "Hansards"]
    body = [[tool, *rates[:-1], statistics.mean(rates[:-1]), rates[-1]] for tool, rates in rows.items()]
    print_table(header, [*body, ["target", *[""] * len(XL_WA), 17.0, 5.0]])


def write_software(data, path, copies):
    """Write the en-de pairs. Each further copy has its own rare words and last token, so that none repeats."""
    header, *rows = read_table(data / "software" / "corpus.tsv.gz")
    columns = header.index("en"), header.index("de")
    pairs = [[TOKEN.findall(row[c].lower()) for c in columns] for row in rows if all(row[c] for c in columns)]
    counts = Counter(word for pair in pairs for side in pair for word in side)
    rare = [word for word, count in counts.items() if count <= RARE]
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for copy in range(copies):
            varied, last = {word: "qxjvkwyzh"[copy - 1] + word for word in rare if copy}, [f"#{copy}"] * (copy > 0)
            for pair in pairs:
                print(" ||| ".join(" ".join([varied.get(w, w) for w in side] + last) for side in pair), file=file)
    return copies * len(pairs)


def speed(data, folder, rivals, copies, megabytes):
    bitext, links = folder / "bitext", folder / "links"
    pairs = write_software(data, bitext, copies)
    own, single = (sorted(lexiloom(bitext, links, *o) for _ in range(RUNS))[RUNS // 2] for o in ([], ["--threads=1"]))
    rows = [
        ["lexiloom", own.seconds, round(own.megabytes), "", f"{megabytes:,} MB"],
        ["lexiloom, one thread", single.seconds, round(single.megabytes), single.seconds / own.seconds, ""],
    ]
    for name, (align, target) in rivals.items():
        cost = align(bitext)
        rows.append([name, cost.seconds, round(cost.megabytes), cost.seconds / own.seconds, f"{target} times"])
    print_table([f"{pairs:,} pairs", "seconds", "MB", "times as long", "target"], rows)


def main():
    parser = arguments(__doc__)
    parser.add_argument("--tables", nargs="+", choices=["accuracy", "speed", "large"], default=["accuracy", "speed"])
    parser.add_argument("--no-peers", action="store_true")
    options = parser.parse_args()
    eflomal = {} if options.no_peers else {"eflomal": (peers.eflomal, 20)}
    rivals = {} if options.no_peers else eflomal | {"fast_align": (peers.fast_align, 8)}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if "accuracy" in options.tables:
            accuracy(options.data, folder, {"lexiloom": lexiloom} | {tool: run for tool, (run, _) in rivals.items()})
        if "speed" in options.tables:
            speed(options.data, folder, rivals, 1, 500)
        if "large" in options.tables:
            speed(options.data, folder, eflomal, COPIES, 1500)


if __name__ == "__main__":
    main()
