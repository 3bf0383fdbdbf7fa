"""Exports as the libraries of Weblate and DeepL read them."""

import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.entries import Details, Entry, Status, Term
from lexiloom.formats.writers.registry import write_entries

CANDIDATE, ACCEPTED, REJECTED, FORBIDDEN = Status


def entry(source, *targets, **fields):
    return Entry({"en": [Term(source, status=ACCEPTED, details=Details("<A> thing"))], "de": targets}, **fields)


ENTRIES = [
    entry("gear box", Term("Getriebe", status=ACCEPTED), Term("Kasten"), Term("Zahnradkasten", status=FORBIDDEN)),
    entry("Acme", Term("Acme", status=ACCEPTED), untranslatable=True),
    entry('3" pipe, bent', Term("=Rohr"), Term("Röhre")),
    entry("gadget", Term("Dings"), no_term=["de"]),
]
BEST = {"gear box": "Getriebe", "Acme": "Acme", '3" pipe, bent': "=Rohr"}


@pytest.fixture
def written(tmp_path):
    def write(name, format=None, entries=ENTRIES, languages=("en", "de")):
        write_entries(entries, tmp_path / name, languages, format)
        return (tmp_path / name).read_bytes()

    return write


def test_weblate_keeps_a_name_and_forbids_a_pair(written):
    store = pytest.importorskip("translate.storage.tbx").tbxfile.parsestring(written("de.tbx", "weblate"), "en", "de")
    assert [(u.source, u.target, u.istranslatable(), u.xmlelement.get("weblate-flags")) for u in store.units] == [
        ("gear box", "Getriebe", True, None),
        ("gear box", "Zahnradkasten", True, "forbidden"),
        ("Acme", "Acme", False, None),
        ('3" pipe, bent', "=Rohr", True, None),
    ]
    assert len({unit.getid() for unit in store.units}) == 4
    assert store.units[0].getnotes("definition") == "<A> thing"


def test_translate_toolkit_reads_tbx_with_the_preferred_term_first(written):
    unit = pytest.importorskip("translate.storage.tbx").tbxfile.parsestring(written("a.tbx"), "en", "de").units[0]
    assert (unit.source, unit.target) == ("gear box", "Getriebe")
    assert [term.text for term in unit.get_target_terms() if term.deprecated] == ["Zahnradkasten"]


@pytest.mark.parametrize("name", ["a.utf8", "a.tab", "a.txt"])
def test_omegat_need_not_guess_the_encoding(written, name):
    data = written(name, "omegat")
    assert data.startswith(b"gear box\t" if name == "a.utf8" else b"\xef\xbb\xbf#")
    units = pytest.importorskip("translate.storage.omegat").OmegaTFile(data).units
    assert [unit.target for unit in units if unit.target] == ["Getriebe", "Kasten", "Acme", "=Rohr", "Röhre"]
    assert next(unit.source for unit in units if unit.target) == "gear box"


def test_deepl_reads_tsv_and_csv(written):
    util = pytest.importorskip("deepl.util")
    entries = [*ENTRIES, entry("\u200b", Term("leer")), entry("gear box", Term("Schaltung"), id="sense")]
    assert util.convert_tsv_to_dict(written("a.tsv", "deepl", entries).decode()) == BEST
    assert util.convert_csv_to_dict(written("a.csv", "deepl", entries)) == BEST


def test_deepl_has_a_size_and_a_list_of_languages(written, caplog):
    entries = [entry(f"{number:01023}", Term("x" * 1023)) for number in range(5121)]
    with pytest.raises(LexiloomError, match="10 MiB: add --top 5120"):
        written("a.tsv", "deepl", entries)
    assert len(written("a.tsv", "deepl", entries[:5120], ["en", "de"])) == 10 << 20
    assert not caplog.text
    written("a.tsv", "deepl", [Entry({"en-GB": [Term("a")], "th": [Term("ก")]})], ["en-GB", "th"])
    assert [message[-5:] for message in caplog.messages] == ["in th"]
