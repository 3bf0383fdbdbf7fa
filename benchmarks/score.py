"""Score output against gold standards. It uses the standard library alone, so any tool can be scored the same way.

Tables are unquoted TSV, which may be gzipped. Every figure is a percentage. As a command, this prints JSON:

    python benchmarks/score.py terms DATA/software/terms.en-de.tsv pairs.tsv
"""

import argparse
import gzip
import inspect
import json
import re
import unicodedata
from pathlib import Path

_IGNORED = re.compile(r"[\s\-\u00ad\u2010\u2011'’]")
_ENGLISH_PREPOSITION = re.compile(r" (?:of|for|in|to|on|by|with|per) ")
_GERMAN_ATTRIBUTE = re.compile(r" (?:des|der|eines|einer|von|vom|für|zum|zur|mit|in|im|auf|nach|pro) ")
_PLURAL_ENDING = {"en": re.compile("(?<!s)s$"), "de": re.compile("(es|en|e|n|s)$")}


def read_table(path):
    """Return the rows of a table, or of its gzipped copy, the header first."""
    path = Path(path) if Path(path).exists() else Path(f"{path}.gz")
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig", newline="\n") as file:
        return [line.rstrip("\r\n").split("\t") for line in file]


def read_columns(path, *names):
    header, *rows = read_table(path)
    places = [header.index(name) for name in names]
    return [tuple(row[place] for place in places) for row in rows if row != [""]]


def key(term):
    """Case, spaces, hyphens and apostrophes do not count. Inflection does: a termbase lists dictionary forms."""
    return _IGNORED.sub("", unicodedata.normalize("NFC", term).casefold())


def percent(part, whole):
    return round(100 * part / max(whole, 1), 1)


def f1(gold, made):
    return percent(2 * len(gold & made), len(gold) + len(made))


def bitext(folder):
    """Return a word-alignment set as lines of `source ||| target`, in the order that `links` expects."""
    splits = (read_table(Path(folder, f"{split}.tsv")) for split in ("test", "dev", "train"))
    return "".join(f"{row[0]} ||| {row[1]}\n" for rows in splits for row in rows)


def links(folder, output, split="test"):
    """The alignment error rate (Och and Ney 2000) of Pharaoh links for a set's `bitext`, on `test` or `dev`."""
    gold, lines = read_table(Path(folder, f"{split}.tsv")), Path(output).read_text("utf-8").split("\n")
    if split == "dev":
        lines = lines[len(read_table(Path(folder, "test.tsv"))) :]
    total = hits = 0
    for row, line in zip(gold, lines[: len(gold)], strict=True):
        made, possible = set(line.split()), set(row[2].replace("?", "-").split())
        sure = {link for link in row[2].split() if "-" in link}
        total += len(made) + len(sure)
        hits += len(made & sure) + len(made & possible)
    return {"aer": percent(total - hits, total)}


def beads(*gold_and_output):
    """The strict F1 of sentence beads, such as `0,1<TAB>2`, over any number of pairs of files."""
    gold, made = (
        {(n, *row[:2]) for n, path in enumerate(paths) for row in read_table(path) if len(row) > 1 and all(row[:2])}
        for paths in (gold_and_output[::2], gold_and_output[1::2])
    )
    return {"f1": f1(gold, made)}


def _gold_translations(gold):
    entries = read_columns(gold, "source", "targets")
    return [(key(source), set(map(key, targets.split("|")))) for source, targets in entries]


def terms(gold, output, limit=None):
    """The accuracy of a table of `source` and `target`, best first, of which `limit` distinct sources are read."""
    answers = {}
    for source, target in read_columns(output, "source", "target"):
        if key(source) in answers or not limit or len(answers) < int(limit):
            answers.setdefault(key(source), []).append(key(target))
    entries = _gold_translations(gold)
    result = {"terms": len(entries), "found": percent(sum(source in answers for source, _ in entries), len(entries))}
    for first in 1, 5, 20:
        right = sum(not targets.isdisjoint(answers.get(source, [])[:first]) for source, targets in entries)
        result[f"at{first}"] = percent(right, len(entries))
    return result


def invented(folder, output):
    """The share of a language set's terms whose first answer is neither gold nor anywhere in its corpus."""

    def words(text):
        return " " + " ".join(re.findall(r"\w+", text.casefold())) + " "

    corpus = words(" ".join(row[1] for row in read_table(Path(folder, "corpus.tsv"))[1:]))
    first = {key(source): target for source, target in reversed(read_columns(output, "source", "target"))}
    gold = _gold_translations(Path(folder, "terms.tsv"))
    wrong = [answer for source, targets in gold if (answer := first.get(source)) and key(answer) not in targets]
    return {"invented": percent(sum(words(answer) not in corpus for answer in wrong), len(gold))}


def trust(gold, glossary):
    """The share of gold terms that a glossary of two columns lists, and the share of those that it has right."""
    given = {key(row[0]): key(row[1]) for row in read_table(glossary) if len(row) > 1}
    entries = _gold_translations(gold)
    right = [given[source] in targets for source, targets in entries if source in given]
    return {"listed": percent(len(right), len(entries)), "right": percent(sum(right), len(right))}


def _term_list(gold):
    return {key(row[0]) for row in read_table(gold) if row != [""]}


def listed(gold, output):
    """The precision of a table's `source` column against a term list, where an English plural vouches for a term."""
    known = _term_list(gold)
    sources = dict.fromkeys(key(source) for (source,) in read_columns(output, "source"))
    right = [not known.isdisjoint([term, term + "s", term + "es", term[:-1] + "ies"]) for term in sources]
    return {f"p{first}": percent(sum(right[:first]), first) for first in (100, 200, 500, 1000)}


def ranked(gold, output):
    """A table of `term` and `forms`, best first, against a list of terms as they occur.

    For F1, entries stand for their forms, and as many are read as the list has.
    """
    known = _term_list(gold)
    entries = [list(map(key, (forms or term).split("|"))) for term, forms in read_columns(output, "term", "forms")]
    forms = list(dict.fromkeys(form for entry in entries for form in entry))[: len(known)]
    right = sum(not known.isdisjoint(entry) for entry in entries[:200])
    return {"p200": percent(right, 200), "f1": f1(known, set(forms))}


def acronyms(gold, output):
    """The `acronym` rows of a table of `term`, `variant` and `kind`. Order in a pair and a final s do not count."""

    def pair(forms):
        return frozenset(key(form).removesuffix("s") for form in forms)

    known = set(map(pair, read_columns(gold, "short", "long")))
    made = {pair(forms) for *forms, kind in read_columns(output, "term", "variant", "kind") if kind == "acronym"}
    return {"precision": percent(len(known & made), len(made)), "f1": f1(known, made)}


def _english_heads(term):
    """The last word before a preposition, and what may be its singular."""
    word = _ENGLISH_PREPOSITION.split(term)[0].split()[-1].split("-")[-1]
    return word.removesuffix("s"), word, word.removesuffix("es"), re.sub("ies$", "y", word)


def _german_heads(term):
    """The ends of the last word before an attribute, longest first, with and without an inflection."""
    word = re.split("[ -]", _GERMAN_ATTRIBUTE.split(term)[0])[-1]
    ends = (word[start:] for start in range(max(len(word) - 3, 1)) if start not in (1, 2))
    return (end.removesuffix(ending) for end in ends for ending in ("", "s", "n", "es", "en", "e"))


def judge_by_heads(folder, name, language, learnt):
    """A term whose head has no label counts as wrong. Variants of a term count once, and seeds not at all."""
    table = read_columns(Path(folder, f"heads.{language}.tsv"), "head", "classes")
    labels = {head: names.split() for head, names in table}
    seeds = Path(folder, f"seeds.{name}.txt").read_text("utf-8").split() if language == "en" else []
    distinct = {}
    for term in learnt:
        distinct.setdefault(_PLURAL_ENDING[language].sub("", key(term)), term)
    possible_heads = {"en": _english_heads, "de": _german_heads}[language]
    judged = (term.lower() for term in distinct.values() if term.strip() and key(term) not in seeds)
    heads = [next(filter(labels.__contains__, possible_heads(term)), None) for term in judged]
    right = [head if head and name in labels[head] else None for head in heads]
    result = {f"p{first}": percent(sum(map(bool, right[:first])), first) for first in (100, 500, 1000)}
    return result | {"size": len(heads)} | {f"heads{first}": len(set(right[:first]) - {None}) for first in (100, 500)}


def classes(folder, name, language, output):
    """The precision of one class in a table of `class`, `language`, `round` and `term`, by the labels in a folder."""
    table = read_columns(output, "class", "language", "round", "term")
    learnt = [term for *cell, round_, term in table if cell == [name, language] and round_ != "0"]
    return judge_by_heads(folder, name, language, learnt)


def members(labels, output):
    """The precision of the first 50 English terms with a head not met before. Unlabelled terms count as wrong."""
    is_member = {key(term): member == "yes" for term, member in read_columns(labels, "term", "member")}
    heads, learnt = set(), []
    for language, round_, term in read_columns(output, "language", "round", "term"):
        if language == "en" and (head := term.lower().split(" of ")[0].split()[-1]) not in heads:
            heads.add(head)
            if round_ != "0":
                learnt.append(term)
    return {
        "p50": percent(sum(is_member.get(key(term), False) for term in learnt[:50]), 50),
        "unlabelled": [term for term in learnt[:50] if key(term) not in is_member],
    }


MEASURES = {
    "list": listed,
    **{f.__name__: f for f in (links, beads, terms, invented, trust, ranked, acronyms, classes, members)},
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True)
    for name, function in ({"bitext": bitext} | MEASURES).items():
        command = commands.add_parser(name, help=function.__doc__.splitlines()[0], description=function.__doc__)
        command.set_defaults(function=function)
        for parameter in inspect.signature(function).parameters.values():
            if parameter.kind is parameter.VAR_POSITIONAL:
                command.add_argument(parameter.name, nargs="+")
            else:
                nargs = None if parameter.default is parameter.empty else "?"
                command.add_argument(parameter.name, nargs=nargs, default=parameter.default)
    given = vars(parser.parse_args())
    function = given.pop("function")
    result = function(*given.pop("gold_and_output", ()), **given)
    print(result.rstrip("\n") if function is bitext else json.dumps(result))


if __name__ == "__main__":
    main()
