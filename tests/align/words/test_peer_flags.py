"""The command lines of fast_align and eflomal-align, as their own docs and scripts write them."""

import io
import math
import shlex
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from lexiloom.align.words import aligner
from lexiloom.align.words.pairs import align_words

FOREIGN_TABLE = "<eps>\tdas\t-2.30259\nhouse\tHaus\t-1e-05\n"


@pytest.fixture(autouse=True)
def files(corpus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("bitext", corpus.lines)
    write("few", corpus.lines[:3])
    write("source", [" ".join(source) for source, _ in corpus.pairs])
    write("target", [" ".join(target) for _, target in corpus.pairs])


@pytest.fixture
def align(cli):
    return lambda arguments: cli("align", *shlex.split(arguments))


@pytest.fixture(scope="module")
def expected(corpus):
    return [" ".join(f"{i}-{j}" for i, j in links) for links in align_words(corpus.pairs)]


def write(name, lines):
    Path(name).write_bytes("".join(f"{line}\n" for line in lines).encode())


def read(name):
    return Path(name).read_text("utf-8").splitlines()


def fields(text):
    return [line.split(" ||| ") for line in text.splitlines()]


def table_of(name):
    return {(word, other): math.exp(float(log)) for word, other, log in (line.split("\t") for line in read(name))}


@pytest.mark.parametrize(
    "arguments",
    [
        "--input=bitext --favor_diagonal --optimize_tension --variational_bayes --reverse --iterations 7",
        "-ibitext -rdov -I7 -m 1.07 -b 500 -t -4",
        "-dovi bitext --mean_srclen_multiplier 1 --thread_buffer_size 9 --beam_threshold -5",
        "--source source --target target --model 3 --verbose --length 1.0 --score-model 3",
        "-ssource -ttarget -m2 -l 1 -M 2",
        "-i bitext -1 4 -2 1 -3 2",
        "-i bitext --ibm1-iters 4 --hmm-iters 3 --fert-iters 0",
        "-d -- source target",
    ],
)
def test_flags_that_ask_for_the_usual_training_give_the_usual_links(align, expected, arguments):
    status, out, _ = align(arguments)
    assert (status, out.splitlines()) == (0, expected)


@pytest.mark.parametrize(
    "arguments",
    [
        "-i bitext --forward-links a --reverse-links b",
        "-r b -f a -i bitext",
        "-i bitext -fa -rb",
        "bitext -f a -r b",
        "-i bitext -d -o -v --forward-links=a --reverse-links=b",
    ],
)
def test_eflomals_files_of_links(align, expected, arguments):
    assert align(arguments)[:2] == (0, "")
    assert read("a") == read("b") == expected


@pytest.mark.parametrize(
    ("arguments", "unordered", "ordered"),
    [("-I 1", 1, 0), ("-I 5", 3, 2), ("-l 2", 8, 6), ("-l 0.01", 1, 0), ("-1 2 -2 1 -3 4", 2, 5), ("-1 0", 0, 3)],
)
def test_iterations_are_passes(align, monkeypatch, arguments, unordered, ordered):
    passes, count = [], aligner._count
    monkeypatch.setattr(aligner, "_count", lambda task, block: passes.append(task.scorer.ordered) or count(task, block))
    assert align(f"-i few {arguments}").status == 0
    assert passes == [False] * unordered + [True] * ordered


@pytest.mark.parametrize(
    "flag",
    [
        "-q .1",
        "--p0 .1",
        "--null-prior .2",
        "-N",
        "--no_null_word",
        "-T 4",
        "--diagonal_tension 4",
        "-a .01",
        "--alpha .01",
        "--debug",
        "--n-samplers 3",
        "--source-prefix 4",
        "--target-prefix 4",
        "--source-suffix 3",
        "--target-suffix 3",
    ],
)
def test_a_flag_without_a_counterpart_is_refused_by_name(align, flag):
    status, out, err = align(f"-i bitext {flag}")
    assert (status, out) == (2, "")
    assert f"{flag.split()[0]} is not supported: " in err
    assert "leave it out" in err


@pytest.mark.parametrize("direction", ["", "-r"])
def test_fast_align_saves_and_reuses_a_model(align, corpus, expected, direction):
    trained = fields(align(f"-i bitext -d -v -o -s -p params {direction}").out)
    assert [links for links, _ in trained] == expected
    before = Path("params").read_bytes()
    wanted = [[*line.split(" ||| "), *result] for line, result in zip(corpus.lines[:3], trained, strict=False)]
    for reuse in ("-f params", "-d -T 6.1 -m 1.02 -f params", "-T '' -m '' --force_align params", "-f params.model"):
        assert fields(align(f"-i few {reuse} {direction}").out) == wanted
    assert align("few --model params").out.splitlines() == expected[:3]
    assert Path("params").read_bytes() == before
    assert align("-i few -p params").status == 0


def test_a_missing_model_is_not_taken_for_an_output_in_silence(align, expected):
    assert "out is no saved model" in align("-i bitext -d -o -v -f out").err
    assert read("out") == expected


class Conversation(io.BytesIO):
    """Standard input from a program that sends a line only once the last is answered, as force_align.py does."""

    def __init__(self, lines, capfd):
        self.lines, self.capfd, self.answers = iter(lines), capfd, []

    def read1(self, _):
        self.answers.append(self.capfd.readouterr().out)
        return next(self.lines, "").encode()


def test_a_reused_model_answers_each_line_before_it_reads_the_next(align, corpus, expected, monkeypatch, capfd):
    align("-i bitext -p params")
    first, second = (f"{line}\n" for line in corpus.lines[:2])
    talk = Conversation([first, second[:9], second[9:], "new ||| neu\n", "||| alone\n"], capfd)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(talk))
    assert align("-i - -d -T 4 -m 1 -f params").status == 0
    links = [answer and answer.split("|||")[2].strip() for answer in talk.answers]
    assert links == ["", expected[0], "", expected[1], "0-0", ""]
    assert talk.answers[-1] == " ||| alone |||  ||| -inf\n"


def test_the_table_holds_probabilities_of_words_as_they_are_written(align, corpus):
    (source, target), (i, j) = corpus.pairs[0], corpus.gold[0][0]
    lines = [line.replace(source[i], "Street").replace(target[j], "Straße") for line in corpus.lines]
    write("cased", [*lines, lines[0].replace("Street", "STREET")])
    align("-i cased -p forward")
    align("-i cased -r -c reverse")
    align("-i cased -t -1e9 --conditional_probabilities whole")
    forward, reverse, whole = map(table_of, ("forward", "reverse", "whole"))
    assert min(forward["Street", "Straße"], forward["STREET", "Straße"], reverse["Straße", "Street"]) > 0.9
    assert forward.items() < whole.items()
    sums = Counter()
    for (word, _), probability in whole.items():
        sums[word] += probability
    assert "<eps>" in sums
    assert list(sums.values()) == pytest.approx([1] * len(sums), abs=1e-3)


def test_scores_tell_translations_from_other_pairs(align, corpus):
    wrong = [f"{' '.join(corpus.pairs[n][0])} ||| {' '.join(corpus.pairs[n + 1][1])}" for n in range(20)]
    write("noisy", [*corpus.lines, *wrong, "alone |||"])
    assert align("-i noisy -F forward -R reverse")[:2] == (0, "")
    align("-i noisy -M 1 --forward-scores unordered")
    assert read("unordered") != read("forward") != read("reverse")
    for name in ("forward", "reverse", "unordered"):
        *costs, empty = map(float, read(name))
        assert min(costs) >= 0
        assert np.percentile(costs[:600], 95) < np.percentile(costs[600:], 10)
        assert empty == math.inf

    lengths = [[len(side.split()) for side in line.split("|||")] for line in read("noisy")[:-1]]
    for flags, name, side in (("-s", "forward", 1), ("-sr", "reverse", 0)):
        scores = [float(score) for _, score in fields(align(f"-i noisy {flags}").out)]
        ratio = sum(pair[side] for pair in lengths) / sum(pair[1 - side] for pair in lengths)
        for score, cost, pair in zip(scores, map(float, read(name)), lengths, strict=False):
            mean = 0.05 + ratio * pair[1 - side]
            poisson = mean ** pair[side] * math.exp(-mean) / math.factorial(pair[side])
            assert score == pytest.approx(math.log(poisson) - cost * pair[side], abs=1e-2)


@pytest.mark.parametrize("arguments", ["-p priors -f out", "--priors priors -f out", "-p priors -f out -r other"])
def test_priors_carry_what_was_learnt_to_a_small_text(align, corpus, invent, arguments):
    gold = zip(corpus.pairs, corpus.gold, strict=True)
    counts = Counter((source[i].upper(), target[j]) for (source, target), links in gold for i, j in links)
    others = ["LEX\t<NULL>\tx\t1", "FERF\tx\t1\t3", "HMMF\t-1\t12", ""]
    write("priors", [*(f"LEX\t{source}\t{target}\t{count}" for (source, target), count in counts.items()), *others])
    small = invent(10, seed=1)
    write("small", small.lines)
    assert align(f"-i small {arguments}").status == 0
    links = [[tuple(map(int, link.split("-"))) for link in line.split()] for line in read("out")]
    assert small.error_rate(links) < 0.05 < 0.2 < small.error_rate(align_words(small.pairs))
    assert align("-i small -p priors").out.splitlines() == read("out")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-i few -d -f foreign", "foreign is fast_align's own table"),
        ("-i few -d -f target", "target is damaged or not an alignment model"),
        ("-i few -f edited.model", "edited.model is damaged"),
        ("-i few -f edited", "edited is fast_align's own table, was edited"),
        ("-i few -f foreign --overwrite", "foreign holds a table of probabilities"),
        ("-i few -f params --overwrite", "params holds a table of probabilities"),
        ("-i few --forward-links params.model", "params.model holds an alignment model"),
        ("-i few -f foreign -r reverse", "foreign holds a table of probabilities"),
        ("-i few -F priors --overwrite", "priors holds priors"),
        ("-i few -p foreign", "not a table that Lexiloom wrote"),
        ("-i few -c priors", "not a table that Lexiloom wrote"),
        ("-i few -p bitext", "not a table that Lexiloom wrote"),
        ("-i few --save-model foreign", "foreign holds a table of probabilities"),
        ("-i few -f params -p params", "not trained again"),
        ("-i few -f params -I 3", "not trained again"),
        ("-i few -T 4 -f missing", "missing: No such file"),
        ("-i few -f out -p missing", "missing: No such file"),
        ("-i few -f out -p foreign", "foreign, line 1: this is no prior"),
        ("-i few -f out -p priors", "priors, line 2: this is no prior"),
        ("-i few -f out -F out", "both the links and the scores"),
        ("-i few -I 0", "at least one iteration"),
    ],
)
def test_nothing_that_was_learnt_is_replaced_and_no_advice_would(align, arguments, message):
    align("-i few -p params")
    align("-i few -p edited")
    for name in ("foreign", "edited"):
        Path(name).write_text(FOREIGN_TABLE)
    Path("edited.model").write_bytes(Path("edited.model").read_bytes()[:500])
    write("priors", ["LEX\ta\tb\t1", "LEX\ta\tc\t-1"])
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, out, err = align(arguments)
    assert (status, out) == (2, "")
    assert message in err
    assert "--overwrite" not in err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
