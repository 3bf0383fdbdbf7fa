"""How well `translate` does in each language: on software messages, and on 766 sentences about cars."""

import tempfile
from pathlib import Path

from harness import LEXILOOM, arguments, measure, print_table, read_table, score


def translate(corpus, gold, language, folder):
    """Build a project, translate the gold's terms, and return the table of answers."""
    (folder / "terms.txt").write_text("\n".join(row[0] for row in read_table(gold)[1:]), "utf-8")
    cost = measure(LEXILOOM, "build", corpus, "-l", f"en,{language}", "-o", folder / "project")
    measure(LEXILOOM, "translate", folder / "project", folder / "terms.txt", "-o", folder / "pairs.tsv")
    return folder / "pairs.tsv", cost


def messages(data, sample):
    language = sample.name
    with tempfile.TemporaryDirectory() as scratch:
        pairs, cost = translate(sample / "corpus.tsv.gz", sample / "terms.tsv", language, Path(scratch))
        result = score(data, "terms", sample / "terms.tsv", pairs) | score(data, "invented", sample, pairs)
    return [language, result["at1"], result["at5"], result["invented"], cost.seconds]


def cars(data, language):
    gold = data / f"corpora/automotive/terms.en-{language}.tsv"
    with tempfile.TemporaryDirectory() as scratch:
        pairs, _ = translate(gold.with_name("corpus.tsv"), gold, language, Path(scratch))
        result = score(data, "terms", gold, pairs)
    return [language, result["at1"], result["at5"]]


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--languages", help="codes with commas between them; by default, all that have gold")
    options = parser.parse_args()
    with_messages = {path.name: path for path in sorted(options.data.glob("*languages/*"))}
    wanted = options.languages.split(",") if options.languages else list(dict.fromkeys([*with_messages, "de", "lt"]))
    print_table(
        ["Messages", "First answer, %", "In the first five", "Wrong and not in the text", "Seconds to build"],
        [messages(options.data, with_messages[language]) for language in wanted if language in with_messages],
    )
    print_table(
        ["Cars", "First answer, %", "In the first five"],
        [cars(options.data, language) for language in wanted if language in ("de", "lt")],
    )
