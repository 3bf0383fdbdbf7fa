"""Projects in one language, and text without a translation beside a memory."""

import csv
import json

import pytest

from lexiloom import LexiloomError, build, export, find_entry, grow
from lexiloom.formats.inputs import ReadOptions, Report
from lexiloom.project.converting import read_segments

NEW = ["Fit the vibration damper to the frame.", "Vibration dampers must be replaced every year."]
ONE, TWO = NEW
XLIFF = f"""<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file original="a" source-language="en-GB" target-language="de"><body>
<trans-unit id="1"><source>{ONE}</source></trans-unit>
<trans-unit id="2"><source>{TWO}</source><target state="needs-translation">{TWO}</target></trans-unit>
<trans-unit id="3" translate="no"><source>PUMP_42</source></trans-unit></body></file></xliff>"""
PO = f'msgid ""\nmsgstr "Language: de\\n"\n\nmsgid "{ONE}"\nmsgstr ""\n\n#, fuzzy\nmsgid "{TWO}"\nmsgstr "Alt"\n'
QT = f"""<TS language="de"><context><name>A</name>
<message><source>{ONE}</source><translation type="unfinished"/></message>
<message><source>{TWO}</source><translation>Dämpfer tauschen.</translation></message>
<message><source>Gone</source><translation type="vanished">Weg</translation></message></context></TS>"""
JOBS = {
    "job.txt": f"{ONE} {TWO}",
    "job.md": f"# {ONE}\n\n{TWO}",
    "job.html": f"<p>{ONE}</p><p>{TWO}</p>",
    "hr/job.txt": f"{ONE} {TWO}",
    "corpus.en": f"{ONE}\n{TWO}\n",
    "job.xlf": XLIFF,
    "de.po": PO,
    "job.pot": PO.replace("Language: de", "Language: ").replace("Alt", ""),
    "job.ts": QT,
    "strings.json": json.dumps({"fit": ONE, "replace": TWO}),
    "job.csv": f"id,English,German\n1,{ONE},\n2,{TWO},\n",
    "job.tsv": f"key\tsource\ttarget\na_1\t{ONE}\t\na_2\t{TWO}\t\n",
    "column.csv": f"{ONE}\n{TWO}\n",
}


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def texts_in(path, languages, report=None):
    return [segment.texts for segment in read_segments([path], ReadOptions(languages, keeps_untranslated=True), report)]


@pytest.fixture(scope="module")
def english(example_rows, tmp_path_factory):
    folder = tmp_path_factory.mktemp("english")
    write(folder / "docs/manual.txt", "\n\n".join(row["en"] for row in example_rows if "en" in row))
    return build(folder / "docs", folder / "project", ["en"])


@pytest.mark.parametrize("name", JOBS)
def test_any_kind_of_file_gives_its_one_language(name, tmp_path):
    assert texts_in(write(tmp_path / name, JOBS[name]), ["en"]) == [{"en": ONE}, {"en": TWO}]


def test_files_in_other_languages_are_passed_over(tmp_path):
    for name, text in {"a_en.txt": ONE, "a_de.txt": "Den Dämpfer anbauen.", "b.txt": TWO, "c_fr.txt": "Non."}.items():
        write(tmp_path / name, text)
    assert texts_in(tmp_path, ["en"]) == [{"en": ONE}, {"en": TWO}]


def test_one_language_gives_terms_with_their_forms_and_classes(english, tmp_path):
    export(english, tmp_path / "terms.tsv", "terms")
    with (tmp_path / "terms.tsv").open(encoding="utf-8") as file:
        rows = {row["term"]: row for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)}
    assert len({"centrifugal pump", "impeller", "mechanical seal", "volute casing"} & set(list(rows)[:40])) >= 3
    assert rows["pump"]["forms"].split("|")[:2] == ["pump", "pumps"]
    assert find_entry(english, "tighten").head.part_of_speech == "verb"
    assert find_entry(english, "axial").head.part_of_speech == "adjective"


def test_show_quotes_a_term_without_a_translation(english, cli):
    status, out, _ = cli("show", english.path, "impellers")
    assert (status, "[impeller" in out, "manual.txt, line" in out, "[]" in out) == (0, True, True, False)


def test_a_class_grows_in_one_language(english):
    members = grow(english, {"part": ["impeller", "shaft", "bearing", "coupling"]}, store=False, min_score=0).members
    assert sum(member.round > 0 for member in members) >= 3


def test_what_needs_translations_says_so(english, cli, tmp_path):
    terms = write(tmp_path / "terms.txt", "pump")
    table = write(tmp_path / "done.tsv", "en\tde\nThe pump.\tDie Pumpe.")
    for command, *arguments in ("translate", terms, "-o", tmp_path / "out.tsv"), ("check", table):
        status, _, err = cli(command, english.path, *arguments)
        assert (status, "has only en" in err) == (2, True)
    with pytest.raises(LexiloomError, match="one language"):
        grow(english, {"part": ["impeller"]}, method="basilisk")


def test_text_in_another_language_than_was_named_is_noticed(example_rows, tmp_path, caplog):
    write(tmp_path / "manual.txt", "\n\n".join(row["de"] for row in example_rows[:80] if "de" in row))
    build(tmp_path / "manual.txt", tmp_path / "p", ["en"])
    assert "does not look like English" in caplog.text


def test_untranslated_segments_and_documents_count_beside_a_memory(example_rows, tmp_path):
    rows = "".join(f"{row['en']}\t{row['de']}\n" for row in example_rows[:150] if {"en", "de"} <= set(row))
    write(tmp_path / "in/memory.tsv", f"en\tde\n\tNur deutsch.\n{rows}{ONE}\t\n")
    write(tmp_path / "in/job_en.txt", TWO)
    write(tmp_path / "in/stray_fr.txt", "Une pompe.")
    project = build(tmp_path / "in", tmp_path / "p")
    entry = find_entry(project, "vibration damper")
    assert (project.languages, entry.head.count, entry.terms.get("de", [])) == (["en", "de"], 2, [])
    assert {example.source.text for example in entry.head.examples} == set(NEW)
    assert any("without a counterpart" in line and "job_en.txt" in line for line in project.report.summary())


def test_a_document_is_added_without_losing_a_language(example_copy, tmp_path):
    job = write(tmp_path / "job.txt", " ".join(NEW))
    with pytest.raises(LexiloomError, match=r"no counterpart.*-l en"):
        build(job, example_copy.path, add=True)
    build(job, example_copy.path, ["en"], add=True)
    project = build(None, example_copy.path)
    assert project.languages == ["en", "de", "fr"]
    assert find_entry(project, "vibration damper").head.count == 2


@pytest.mark.parametrize("name", ["report_en.txt", "job.xlf"])
@pytest.mark.parametrize("languages", [None, ["en", "de"]])
def test_a_forgotten_translation_is_still_a_mistake(name, languages, tmp_path):
    with pytest.raises(LexiloomError, match=r"(no counterpart|no translations).*name its one language: -l en"):
        build(write(tmp_path / name, JOBS.get(name, ONE)), tmp_path / "p", languages)


def test_other_commands_keep_only_translations(tmp_path):
    report, table = Report(), write(tmp_path / "a.tsv", f"en\tde\nA pump.\tEine Pumpe.\n{ONE}\t\n")
    assert len(list(read_segments([table], report=report))) == 1
    with pytest.raises(LexiloomError, match="two or more"):
        ReadOptions(["en"])
