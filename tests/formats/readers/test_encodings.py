from dataclasses import asdict

import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import report as reasons
from lexiloom.formats.decoding import read_lines
from lexiloom.formats.inputs import ReadOptions, options_for_rereading

TABLE = "en,de\nsize,Größe\n"
TMX = (
    '<?xml version="1.0" encoding="UTF-8"?><tmx><body><tu><tuv xml:lang="en"><seg>size</seg></tuv>'
    '<tuv xml:lang="de"><seg>Größe</seg></tuv></tu></body></tmx>'
)
SIZE = ("size", "Größe")


@pytest.mark.parametrize("name", ["in/old.csv", "in/old, a=b.csv"])
def test_the_advice_mends_one_file_and_touches_no_other(write, read, name):
    write(name, TABLE.encode("cp1252")), write("in/memory.tmx", TMX), write("in/sub/old.csv", TABLE)
    [message] = read("in").report.places[reasons.UNREADABLE]
    assert ", line 2: " in message
    result = read("in", encoding=message.partition("--encoding ")[2].strip('"'))
    assert (result.pairs, result.report.counts) == ([SIZE] * 3, {})


def test_marks_and_declarations_come_before_the_runs_encoding(write, read):
    write("a.csv", TABLE.encode("cp1252")), write("b.tmx", TMX), write("c.csv", TABLE.encode("utf-16"))
    write("d.csv", "en,de\nsize,Размер\n".encode("cp1251"))
    assert read(".", encoding="cp1252, d.csv=cp1251").pairs == [SIZE, SIZE, SIZE, ("size", "Размер")]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le"])
@pytest.mark.parametrize("plain_rows", [0, 40_000])
def test_the_runs_encoding_never_garbles_utf8(write, encoding, plain_rows, tmp_path):
    path = tmp_path / write("a.csv", "pump,Pumpe\n" * plain_rows + TABLE)
    with pytest.raises(LexiloomError, match=r"look like UTF-8.*a.csv=utf-8"):
        list(read_lines(path, encoding))
    assert list(read_lines(path, f"{encoding},a.csv=utf-8"))[-1] == "size,Größe"


@pytest.mark.parametrize(
    ("encoding", "message"),
    [("typo.csv=cp1252", "typo.csv, which is not a file"), ("a.csv=cp99", "'cp99' is not"), ("cp1251,cp1252", "which")],
)
def test_slips(write, encoding, message):
    write("a.csv", TABLE)
    with pytest.raises(LexiloomError, match=message):
        ReadOptions(encoding=encoding)


def reread(read, stored):
    options = options_for_rereading(["in"], stored, ReadOptions())
    result = read("in", encoding=options.encoding, file_encodings=options.file_encodings)
    assert not result.report.counts
    return result.pairs, asdict(options)


@pytest.mark.parametrize("encoding", ["cp1252", "in/a.csv=cp1252"])
def test_a_stored_encoding_holds_only_while_it_is_true(write, read, encoding):
    write("in/a.csv", TABLE.encode("cp1252"))
    stored = asdict(ReadOptions(encoding=encoding))
    write("in/b.csv", TABLE)
    for saved_as in ("cp1252", "utf-8", "utf-16"):
        write("in/a.csv", TABLE.encode(saved_as))
        pairs, stored = reread(read, stored)
        assert pairs == [SIZE, SIZE]


def test_options_of_format_1_still_overrule_a_false_declaration(write, read):
    write("in/a.tmx", TMX.encode("cp1252")), write("in/b.tmx", TMX), write("in/c.csv", TABLE.encode("cp1252"))
    pairs, stored = reread(read, {"languages": ["en", "de"], "encoding": "cp1252", "as_documents": False})
    assert pairs == reread(read, stored)[0] == [SIZE] * 3
