import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.cleaning import clean
from lexiloom.formats.entries import Details
from lexiloom.formats.writers.registry import write_entries
from lexiloom.lang.folding import spelling_key
from lexiloom.project.importing import import_into


def export(editor, format):
    path = editor.decisions.path.with_name("out." + format.removesuffix("3"))
    write_entries(editor.entries(), path, editor.languages, format)
    return path


def take(editor, path, *options):
    return import_into(editor.termbase, editor.decisions, path, *options)


@pytest.fixture
def imported(editor, shown, tmp_path):
    """Import a text, and return the entries that it changed."""

    def run(name, text, *options, encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        before = shown(editor.entries())
        take(editor, tmp_path / name, *options)
        return [entry for entry in shown(editor.entries()) if entry not in before]

    return run


def edit(path, change):
    """Let `change` edit the rows of a CSV export, by head term, and save them as German Excel does."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = {row["en"]: row for row in csv.DictReader(file)}
    change(rows)
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list(next(iter(rows.values()))), delimiter=";")
        writer.writeheader()
        writer.writerows(rows.values())
    return path


def decide_everything(editor):
    editor.accept(["file", "hard disk", "=sum"])
    editor.choose("file", "de", "Dokument")
    editor.judge("file", "de", "Akte", "forbidden")
    editor.merge("hard disk", "HDD")
    editor.judge("hard disk", "en", "harddisk", "forbidden")
    editor.describe("hard disk", definition='Stores <data> & "more"', note="-5 °C | dry", part_of_speech="noun")
    editor.describe("Festplatte", "de", gender="feminine", definition="Speichert Daten", note="=oft")
    editor.classify(["file", "hard disk"], "a|b")
    editor.add("GitHub")
    editor.set_untranslatable("GitHub")
    editor.add("cloud", {"fr": "nuage (2)"})
    editor.judge("mail", "de", "Post", "forbidden")
    editor.describe("settings", note="only a note")


@pytest.mark.parametrize("format", ["tbx", "tbx3", "tsv", "csv", "xlsx"])
def test_every_field_reaches_another_project(editor, open_editor, format):
    decide_everything(editor)
    if format.startswith("tbx"):
        editor.describe("HDD", definition="Short for it", note="rare")
    other = open_editor()
    take(other, export(editor, format))
    assert list(other.entries()) == list(editor.entries())
    assert take(other, export(editor, format)).action is None


@pytest.mark.parametrize("format", ["tsv", "csv", "xlsx"])
def test_an_untouched_table_changes_nothing(editor, format):
    decide_everything(editor)
    path = export(editor, format)
    editor.reject("file")
    editor.reset("hard disk")
    editor.describe("Festplatte", "de", gender="")
    editor.decisions.undo(1)
    assert take(editor, path)[:3] == (8, 0, None)


@pytest.mark.parametrize(
    ("head", "cells", "expected"),
    [
        ("mail", {"status": "Accepted"}, "mail+; E-Mail+, Post; courriel+"),
        ("mail", {"status": "accepted", "fr status": "rejected"}, "mail+; E-Mail+, Post; courriel-"),
        ("mail", {"status": "rejected"}, "mail-; E-Mail, Post; courriel"),
        ("mail", {"en": ""}, "mail-; E-Mail, Post; courriel"),
        ("mail", {"status": "forbidden"}, "mail; Post, E-Mail!; courriel!"),
        ("mail", {"de status": "forbidden"}, "mail; Post, E-Mail!; courriel"),
        ("mail", {"de": "Nachricht"}, "mail+; Nachricht+, Post, E-Mail-; courriel"),
        ("mail", {"de": "Email"}, "mail+; Email+, Post; courriel"),
        ("mail", {"de": ""}, "mail; Post, E-Mail-; courriel"),
        ("mail", {"de variants": ""}, "mail; E-Mail, Post-; courriel"),
        ("mail", {"de variants": "Post (4, forbidden) | Brief"}, "mail+; Brief+, E-Mail, Post!; courriel"),
        ("mail", {"en": "email"}, "email; E-Mail, Post; courriel"),
        ("mail", {"do not translate": "yes"}, "mail+; mail+; mail+"),
        ("hard disk", {"en variants": "HDD"}, "hard disk, HDD+; Festplatte, HDD; disque dur"),
        ("file", {"status": ""}, "file; Datei, Akte; fichier"),
        ("file", {"de": "Akte"}, "file+; Akte+, Datei-; fichier+"),
        ("'=sum", {"en": "=sum", "status": "accepted"}, "=sum+; =Summe+; @somme+"),
    ],
)
def test_an_edited_cell_changes_just_that(editor, shown, head, cells, expected):
    editor.accept("file")
    path = edit(export(editor, "csv"), lambda rows: rows[head].update(cells))
    assert take(editor, path).changed == 1
    assert shown(editor.entry(head.lstrip("'"))) == expected


def test_an_edit_keeps_what_was_decided_since_in_the_same_row(editor, shown):
    editor.describe("file", note="old", definition="old")
    path = edit(
        export(editor, "csv"), lambda rows: rows["file"].update({"note": "", "de gender": "f", "class": "data"})
    )
    editor.choose("file", "de", "Akte")
    editor.describe("file", definition="new")
    take(editor, path)
    entry = editor.entry("file")
    assert shown(entry) == "file+; Akte+, Datei; fichier"
    assert (entry.head.details, entry.terms["de"][1].details.gender) == (Details("new"), "feminine")
    assert entry.classes == ("data",)


def test_rows_may_be_added_copied_sorted_and_deleted_and_so_may_columns(editor, shown):
    def change(rows):
        rows["new"] = {"en": "cloud", "de": "Cloud"}
        rows["copy"] = rows["file"] | {
            "en": "folder",
            "de": "Ordner",
            "fr": "",
            "de variants": "",
            "status": "accepted",
        }
        rows["mail"]["as exported"], rows["HDD"]["as exported"] = (
            rows["HDD"]["as exported"],
            rows["mail"]["as exported"],
        )
        del rows["settings"]
        for row in rows.values():
            row.pop("de variants", None)

    before = shown(editor.entries())
    assert take(editor, edit(export(editor, "csv"), change)).changed == 2
    assert shown(editor.entries()) == ["cloud+; Cloud+; ", "folder+; Ordner+; ", *before]


def test_an_export_without_its_last_column_is_taken_as_it_stands(editor, shown):
    def change(rows):
        rows["mail"]["status"] = "accepted"
        for row in rows.values():
            del row["as exported"]

    assert take(editor, edit(export(editor, "csv"), change)).changed == 1
    assert shown(editor.entries(accepted=True)) == ["mail+; E-Mail+; courriel+"]


def test_a_workbook_edited_and_saved_again(editor, shown):
    path = export(editor, "xlsx")
    workbook = pytest.importorskip("openpyxl").load_workbook(path)
    workbook.active["B2"] = "Dokument"
    for cell in workbook.active[8]:
        assert cell.data_type != "f"
    workbook.save(path)
    assert take(editor, path).changed == 1
    assert shown(editor.entry("file")) == "file+; Dokument+, Akte, Datei-; fichier"


def test_what_excel_does_to_true_is_no_edit(open_editor):
    editor = open_editor(lines=["true; wahr; vrai", "1-2; 007; 3,5"])
    path = edit(export(editor, "csv"), lambda rows: rows["true"].update(en="TRUE", de="WAHR"))
    assert take(editor, path).action is None


texts = st.text("=+-@'\"|\\,;#<&() 1aä", min_size=1, max_size=8).map(clean).filter(spelling_key)


@settings(max_examples=20)
@given(texts, texts, texts, st.sampled_from(["tbx", "tbx3", "tsv", "csv", "xlsx"]))
def test_any_text_comes_back_unchanged(open_editor, term, translation, note, format):
    editor, other = open_editor(lines=[]), open_editor(lines=[])
    editor.add(term, {"de": translation})
    editor.judge(term, "fr", note, "forbidden")
    editor.describe(term, note=note, definition=note)
    path = export(editor, format)
    assert take(editor, path).changed <= format.startswith("tbx")
    take(other, path)
    assert list(other.entries()) == list(editor.entries())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "en,de\nfile,Akte\ncloud,Wolke\n"),
        ("a.csv", "Our terms;;\n\nID; German ;EN-gb\n1;Akte;file\n;;\n2;Wolke;cloud"),
        ("a.tsv", "Source\tTarget\r\nfile\tAkte\r\ncloud\tWolke\r\n"),
        ("a.csv", "Translation,Term,Status\nAkte,file,OK\nWolke,cloud,approved\nPost,mail,\n"),
        ("a.csv", "term,de\nfile,Akte\ncloud,Wolke\n-,-\n"),
        ("a.txt", "# Glossary\tof\tmine\nfile\tAkte\ta comment\ncloud\tWolke\n"),
        ("a.csv", "Akte,file\nWolke,cloud\n"),
        ("a.csv", "file,Akte,accepted\ncloud,Wolke,accepted\n"),
    ],
)
def test_plain_glossaries_count_as_accepted(imported, editor, name, text):
    assert imported(name, text) == ["file+; Akte+, Datei; fichier", "cloud+; Wolke+; "]
    assert [entry.head.text for entry in editor.entries(new=True)][:2] == ["hard disk", "click here"]
    assert imported(name, text) == []
    assert len(editor.decisions.history()) == 1


def test_a_status_is_on_the_translation_if_the_row_has_one(imported, editor):
    rows = "source,target,status\nfile,Datei,forbidden\nmail,Post,rejected\nclick here,,rejected\nHDD,HDD,candidate"
    assert imported("a.csv", rows) == ["file; Akte, Datei!; fichier", "mail; E-Mail; courriel"]
    assert [one.text for one in editor.summaries().values() if one.status == "rejected"] == ["click here"]


def test_a_term_can_be_forbidden_whatever_it_translates(imported, editor):
    assert imported("a.csv", "Forbidden,en,de\nTRUE,,Post\n") == ["mail; E-Mail, Post!; courriel"]
    assert editor.decisions.forbidden("de") == ["Post"]


def test_lists_in_cells_and_repeated_headings(imported, editor):
    rows = "English,Notes,German,Notes,Approved,POS\nbank,one,Bank|Ufer|Damm,eins,yes|yes|no,n\nbank,two,Ufer,,yes,art"
    assert imported("a.csv", rows) == ["bank+; Bank+, Ufer+; "]
    entry = editor.entry("bank")
    assert entry.head.details == Details(note="one; two; part of speech: art", part_of_speech="noun")
    assert entry.terms["de"][0].details.note == "eins"


def test_languages_and_encoding_can_be_named(imported):
    with pytest.raises(LexiloomError, match="-l en,de"):
        imported("a.tab", "summer\tété\n")
    assert imported("a.tab", "summer\tété\n", ["en", "French"], "cp1252", encoding="cp1252") == ["summer+; ; été+"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "en,de,status\nfile,Akte,ok\nmail,Post,acepted", r"a\.csv, line 3: 'acepted' is not a status"),
        ("a.csv", "en,de\nfile,Akte\nmail,Post,Brief\na,b", "line 3: 3 cells under 2 headings"),
        ("a.csv", f"en,de\nfile,Akte\n{'x' * 1001},y", "line 3: .* over 1,000 characters"),
        ("a.csv", "ja,ko\n本,책", "languages found are ja, ko"),
        ("a.csv", "", "has no terms"),
        ("a.docx", "", "give TBX"),
        ("a.tbx", "<martif><termEntry></martif>", "line 1"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_imported(imported, editor, name, text, message):
    with pytest.raises(LexiloomError, match=message):
        imported(name, text)
    assert editor.decisions.revision == 0


TIG = """<martif><text><body><termEntry><descrip type="subjectField">storage</descrip>
<descripGrp><descrip type="definition">Stores
   data</descrip><admin type="source">us</admin></descripGrp>
<langSet xml:lang="DE-de"><tig><term>Platte</term>
<termNote type="administrativeStatus">supersededTerm-admn-sts</termNote>
</tig><tig><term>Festplatte</term><termNote type="grammaticalGender">feminine</termNote></tig></langSet>
<langSet xml:lang="en-US"><tig><term>HDD</term></tig><tig><term/></tig></langSet>
<langSet xml:lang="en"><tig><term>hard <hi>disk</hi></term>
<termNote type="administrativeStatus">preferredTerm-admn-sts</termNote></tig></langSet>
</termEntry></body></text></martif>"""
NTIG = TIG.replace("<tig>", "<ntig><termGrp>").replace("</tig>", "</termGrp></ntig>")
DCA = TIG.replace("<martif>", '<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:m="urn:m">').replace("martif", "tbx")
DCA = DCA.replace("termEntry", "conceptEntry").replace("langSet", "langSec").replace("tig>", "termSec>")
DCT = DCA.replace(
    '<termNote type="grammaticalGender">feminine</termNote>', "<m:grammaticalGender>f</m:grammaticalGender>"
)


@pytest.mark.parametrize("text", [TIG, NTIG, DCA, DCT], ids=["tig", "ntig", "dca", "dct"])
def test_tbx_of_other_tools(imported, editor, text):
    assert imported("a.xml", text) == ["hard disk+, HDD+; Festplatte+, HDD, Platte!; disque dur"]
    entry = editor.entry("HDD")
    assert entry.classes == ("storage",)
    assert (entry.head.details.definition, entry.terms["de"][0].details.gender) == ("Stores data", "feminine")
