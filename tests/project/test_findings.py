"""What the text shows about terms, from the build to the exports and back. The sentences are model-written."""

import csv
import json
import shutil

import pytest
from lxml import etree

from lexiloom.curation.curated import Curated
from lexiloom.curation.decisions import Decisions
from lexiloom.curation.editing import Editor
from lexiloom.formats.entries import NO_DETAILS, Status
from lexiloom.project.browsing.browser import Browser
from lexiloom.project.browsing.catalogue import Filter
from lexiloom.project.building import build
from lexiloom.project.exporting import export
from lexiloom.project.importing import import_glossary
from lexiloom.project.project import Project
from lexiloom.project.translating import find_entry

DEFINITION = "a chamber that evens out the pressure in a pipe"
FRAMES = [
    ("The operator checks the {} every morning.", "Der Bediener prüft die {} jeden Morgen."),
    ("Never open the {} during operation.", "Öffnen Sie die {} niemals im Betrieb."),
    ("The {} is in the housing.", "Die {} ist im Gehäuse."),
    ("Replace the {} after two years.", "Ersetzen Sie die {} nach zwei Jahren."),
    ("A technician cleans the {} with water.", "Ein Techniker reinigt die {} mit Wasser."),
    ("The {} must be dry.", "Die {} muss trocken sein."),
]
TERMS = {
    "surge tank": "Dämpferkammer",
    "pressure control unit": "Druckregeleinheit",
    "PCU": "DRE",
    "ladder": "Steigleiter",
    "stepladder": "Trittleiter",
    "colour chart": "Farbkarte",
    "color chart": "Farbkarte",
    "handbook": "Anleitung",
    "guidebook": "Anleitung",
    "pumpctl": "pumpctl",
}
SENTENCES = [
    (
        f'"Surge tank" means {DEFINITION}.',
        '"Dämpferkammer" bezeichnet einen Raum, der den Druck in einem Rohr ausgleicht.',
    ),
    ("The pressure control unit (PCU) stops the pump.", "Die Druckregeleinheit (DRE) stoppt die Pumpe."),
    ("Ask the Dry Running Institute (DRI) about it.", "Fragen Sie das Institut danach."),
    ("The ladder means that the tank is high.", "Die Steigleiter bedeutet, dass der Tank hoch ist."),
    ("Read the handbook.", "Lesen Sie die Anleitung."),
]


@pytest.fixture(scope="module")
def built(example_rows, tmp_path_factory):
    folder = tmp_path_factory.mktemp("findings")
    rows = [(row["en"], row["de"]) for row in example_rows] + SENTENCES
    rows += [(en.format(term), de.format(translation)) for term, translation in TERMS.items() for en, de in FRAMES]
    (folder / "manual.tsv").write_text("".join(f"{en}\t{de}\n" for en, de in [("en", "de"), *rows]), "utf-8")
    return build(folder / "manual.tsv", folder / "project")


@pytest.fixture
def project(built, tmp_path):
    return Project(shutil.copytree(built.path, tmp_path / "copy"))


def table(project, path, **options):
    export(project, path, **options)
    return list(csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t"))


def variants(project, path, **options):
    rows = table(project, path, format="variants", **options)
    return {(frozenset((row["term"], row["variant"])), row["kind"]) for row in rows}


def decided(project):
    with Decisions(project.path) as decisions:
        return list(Curated(project.extracted(), decisions).entries(decided=True))


def test_an_acronym_joins_its_long_form_in_each_language(built):
    long, short = (find_entry(built, term).terms for term in ("pressure control unit", "PCU"))
    assert [list(long[code][0].found.variants) for code in long] == [[("PCU", "acronym")], [("DRE", "acronym")]]
    assert list(short["en"][0].found.variants) == [("pressure control unit", "full form")]


def test_the_variants_format_has_every_kind_and_long_forms_that_are_no_terms(built, tmp_path):
    found = variants(built, tmp_path / "variants.tsv")
    assert found >= {
        (frozenset(("pressure control unit", "PCU")), "acronym"),
        (frozenset(("Dry Running Institute", "DRI")), "acronym"),
        (frozenset(("colour chart", "color chart")), "spelling"),
        (frozenset(("handbook", "guidebook")), "synonym"),
    }
    assert not [pair for pair, _ in found if "ladder" in pair]


def test_a_term_has_its_grammar_a_context_and_its_definition(built):
    head, translation = (terms[0].found for terms in find_entry(built, "surge tank").terms.values())
    assert (head.part_of_speech, head.gender, translation.gender) == ("noun", "", "feminine")
    assert (head.definition, translation.definition[:10]) == (DEFINITION, "einen Raum")
    name, line = head.context_source.split(", line ")
    assert (built.path.parent / name).read_text("utf-8").splitlines()[int(line) - 1] == (
        f"{head.context}\t{translation.context}"
    )
    assert not find_entry(built, "ladder").head.found.definition


def test_a_context_is_a_sentence_and_not_a_fragment(built):
    assert len(find_entry(built, "handbook").head.found.context.split()) > 5


def test_a_copy_is_proposed_as_not_to_be_translated_and_ranks_low(built, tmp_path):
    rows = table(built, tmp_path / "names.tsv", names=True)
    proposals = {row["en"]: (row["proposal (found)"], row["do not translate"]) for row in rows}
    assert proposals["pumpctl"] == ("not to be translated", "")
    assert proposals.keys().isdisjoint(TERMS.keys() - {"pumpctl"})
    assert built.extracted().find("pumpctl") > built.extracted().find("ladder")


@pytest.mark.parametrize("name", ["a.tbx", "a.tsv", "a.xlsx", "a.jsonl"])
def test_an_import_takes_nothing_that_was_found_for_a_decision(project, built, tmp_path, name):
    with Decisions(project.path) as decisions:
        Editor(project.termbase(), decisions).accept(["surge tank", "pressure control unit"])
    export(project, tmp_path / name, all=True)
    other = Project(shutil.copytree(built.path, tmp_path / "other"))
    import_glossary(other, tmp_path / name)
    terms = [term for entry in decided(other) for terms in entry.terms.values() for term in terms]
    assert {term.text for term in terms if term.status is not Status.CANDIDATE} == {
        *("surge tank", "Dämpferkammer", "pressure control unit", "Druckregeleinheit")
    }
    assert {term.details for term in terms} == {NO_DETAILS}
    assert not any(entry.untranslatable for entry in decided(other))


def test_what_a_person_changes_in_tbx_is_a_decision(project, tmp_path):
    export(project, path := tmp_path / "a.tbx", all=True, only=["surge tank"])
    text = path.read_text("utf-8")
    path.write_text(text.replace(">feminine<", ">neuter<").replace(f">{DEFINITION}<", ">a damper<"), "utf-8")
    import_glossary(project, path)
    ((head, *_), (translation, *_)) = find_entry(project, "surge tank").terms.values()
    assert head.details == NO_DETAILS._replace(definition="a damper")
    assert translation.details == NO_DETAILS._replace(gender="neuter")


@pytest.mark.parametrize("name", ["a.tbx", "a.jsonl"])
def test_an_export_of_what_is_accepted_has_no_variant_that_was_only_found(project, tmp_path, name):
    with Decisions(project.path) as decisions:
        Editor(project.termbase(), decisions).accept(["pressure control unit"])
    shown = []
    for accepted in False, True:
        export(project, path := tmp_path / name, accepted=accepted, only=["pressure control unit"])
        shown.append(any(mark in path.read_text("utf-8") for mark in (">PCU<", json.dumps("PCU"))))
    assert shown == [True, False]


def test_the_default_tbx_has_found_details_where_tools_look_for_them(built):
    tree = etree.parse(built.path / "termbase.tbx")
    (entry,) = tree.xpath("//termEntry[langSet/tig[1]/term='surge tank']")
    assert entry.xpath("langSet[1]/descripGrp/descrip[@type='definition']/text()") == [DEFINITION]
    assert entry.xpath("langSet[2]/tig[1]/termNote/text()") == ["noun", "feminine"]
    assert entry.xpath("string(langSet/tig/descripGrp/admin[@type='source'])").startswith("manual.tsv, line ")
    assert "PCU" in tree.xpath("//tig[termNote='acronym']/term/text()")


@pytest.mark.parametrize(
    ("decide", "is_open"),
    [
        (lambda editor: editor.accept(["handbook"]), True),
        (lambda editor: editor.accept(["handbook", "guidebook"]), False),
        (lambda editor: editor.reject(["guidebook"]), False),
        (lambda editor: editor.merge("handbook", ["guidebook"]), False),
    ],
)
def test_a_proposed_merge_is_listed_until_it_is_settled(project, decide, is_open):
    with Browser(project.path) as browser:

        def listed():
            with browser.current() as edition:
                rows = edition.rows(edition.select(Filter(synonyms=True)).tolist())
                return {row.head.text: [proposal.text for proposal in row.proposals] for row in rows}

        assert listed()["handbook"] == ["guidebook"]
        assert "guidebook" not in listed()
        with browser.current() as edition:
            decide(edition.editor())
        assert ("handbook" in listed()) == is_open


def test_a_project_of_one_language_has_findings_too(tmp_path):
    lines = [en for en, _ in SENTENCES] + [en.format(term) for term in TERMS for en, _ in FRAMES]
    (tmp_path / "manual.txt").write_text("\n".join(lines), "utf-8")
    project = build(tmp_path / "manual.txt", tmp_path / "project", ["en"])
    assert (frozenset(("pressure control unit", "PCU")), "acronym") in variants(project, tmp_path / "variants.tsv")
    assert find_entry(project, "surge tank").head.found.definition == DEFINITION
