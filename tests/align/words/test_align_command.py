import gzip
import io
import re
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexiloom.align.words.bitext import read_bitext
from lexiloom.align.words.pairs import align_words
from lexiloom.core.workers import Threads


@pytest.fixture(autouse=True)
def files(corpus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("bitext", corpus.lines)
    for side, name in enumerate(("source", "target")):
        write(name, [" ".join(pair[side]) for pair in corpus.pairs])


@pytest.fixture(scope="module")
def expected(corpus):
    return "".join(" ".join(f"{i}-{j}" for i, j in links) + "\n" for links in align_words(corpus.pairs))


def write(name, lines):
    Path(name).write_bytes("".join(f"{line}\n" for line in lines).encode())


@pytest.mark.parametrize(
    "arguments",
    [
        "bitext",
        "bitext --threads 1",
        "source target",
        "-s source -t target",
        "-i bitext -d -o -v",
        "-i bitext -dov -r",
        "-r bitext",
    ],
)
def test_every_way_to_call_it_gives_the_same_links(cli, expected, arguments):
    assert cli("align", *arguments.split())[:2] == (0, expected)


@pytest.mark.parametrize("arguments", [[], ["-"]])
def test_standard_input(cli, expected, monkeypatch, tmp_path, arguments):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO((tmp_path / "bitext").read_bytes())))
    assert cli("align", *arguments).out == expected


def test_eflomals_output_files(cli, expected, tmp_path):
    arguments = ["align", "-m", 3, "-s", "source", "-t", "target", "-f", "forward", "-r", "reverse"]
    assert cli(*arguments)[:2] == (0, "")
    assert (tmp_path / "forward").read_text() == (tmp_path / "reverse").read_text() == expected
    assert "--overwrite" in cli(*arguments).err
    assert cli(*arguments, "--overwrite").status == 0


@pytest.mark.parametrize(
    "save",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.rstrip().encode(),
        lambda text: text.replace(" ||| ", "|||").encode(),
        lambda text: text.replace(" ", " \t").replace("\n", " \n").encode(),
    ],
)
def test_the_way_a_file_is_saved_does_not_matter(cli, expected, tmp_path, save):
    (tmp_path / "saved").write_bytes(save((tmp_path / "bitext").read_text()))
    assert cli("align", "saved").out == expected


def test_pairs_that_cannot_be_aligned_get_an_empty_line_and_harm_no_other(cli, corpus, expected):
    first, second = corpus.lines[0].split(" ||| ")
    write("gaps", [*corpus.lines, f"{first} ||| ", f"||| {second}", "", "|||", f"{'a ' * 5000}||| {'b ' * 5000}"])
    status, out, err = cli("align", "gaps")
    assert (status, out) == (0, expected + "\n" * 5)
    assert "line 605" in err


def test_a_saved_model_aligns_without_training(cli, corpus, expected):
    assert cli("align", "bitext", "--save-model", "model").out == expected
    write("two", corpus.lines[:2])
    assert cli("align", "two", "--model", "model").out.splitlines() == expected.splitlines()[:2]


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        (b"a ||| b\nno separator\n", "bad", "bad, line 2: no |||"),
        (b"a ||| b\n" * 70_000 + b"a ||| b ||| 0-0\n", "bad", "bad, line 70001: more than one |||"),
        (b"a ||| b ||| c\nd\n", "bad", "bad, line 1: more than one |||"),
        (b"a||||b\n", "bad", "bad, line 1: more than one |||"),
        (b"a ||| b\ncaf\xe9 ||| c\n", "bad", "bad, line 2: this is not utf-8"),
        (b"one line\n", "source bad", "source has 600 lines and bad has 1"),
        (b"text", "bitext --model bad", "bad is damaged or not an alignment model"),
        (b"", "bitext --save-model bitext", "bitext is one of the inputs"),
        (b"", "-i bitext -f bitext --overwrite", "bitext is one of the inputs"),
        (b"", "-i bitext -f same --save-model same", "both the links and the model"),
        (b"", "-s source", "-s and -t go together"),
        (b"", "-i bitext source", "too many files"),
        (b"", "-i bitext -s source -t target", "too many files"),
        (b"", "missing", "missing: No such file"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value,
)
def test_a_mistake_gets_one_line(cli, tmp_path, content, arguments, message):
    (tmp_path / "bad").write_bytes(content)
    status, out, err = cli("align", *arguments.split())
    assert (status, out) == (2, "")
    assert message in err.splitlines()[-1]


SIDE = st.text("ab| \té語\xa0\u2028\x85\r\x0c", max_size=12).filter(lambda side: "|||" not in side)


@given(st.lists(st.tuples(SIDE, SIDE), max_size=6))
def test_only_spaces_and_tabs_separate_tokens_and_only_line_feeds_lines(tmp_path_factory, pairs):
    path = tmp_path_factory.getbasetemp() / "tokens"
    write(path, [f"{source} ||| {target} " for source, target in pairs])
    for side, text in enumerate(read_bitext(path, Threads(1))):
        read = [[text.words[n] for n in text.ids[text.offsets[s] : text.offsets[s + 1]]] for s in range(len(text))]
        assert read == [re.findall("[^ \t]+", pair[side]) for pair in pairs]
