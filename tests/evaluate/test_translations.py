import pytest
from lxml import html

from lexiloom.core.errors import LexiloomError
from lexiloom.evaluate.errors import ErrorKind, Evaluation
from lexiloom.evaluate.lists import Answer, GoldTerm, read_gold, read_ranking
from lexiloom.formats.entries import Entry, Status, Term
from lexiloom.formats.writers.registry import write_entries
from lexiloom.project.building import build
from lexiloom.project.evaluating import evaluate_translations

GOLD = "source\ttargets\tfrequency\nHaus\tmaison|logis\t200\nHund\tchien\t30\nKatze\tchat\t4\n<b>Maus\tsouris\t5\n"
PAIRS = "source\ttarget\nhaus\tLogis\nHund\tloup\nHund\tchien\n<b>Maus\t<script>alert(1)</script>\n"


@pytest.fixture
def files(tmp_path):
    for name, text in ("gold.tsv", GOLD), ("pairs.tsv", PAIRS):
        (tmp_path / name).write_text(text)
    return tmp_path / "gold.tsv", tmp_path / "pairs.tsv"


def test_accuracy_counts_synonyms_and_unanswered_terms(files):
    accuracy = evaluate_translations(files[0], [files[1]])["pairs.tsv"].accuracy
    assert (accuracy.at(1), accuracy.at(2), accuracy.at(20), accuracy.answered) == (25, 50, 50, 75)
    assert accuracy.mean_reciprocal_rank == (1 + 1 / 2) / 4


def test_an_answer_after_rank_twenty_is_a_miss():
    ranking = {"a": [*(Answer(f"x{n}") for n in range(20)), Answer("b")]}
    assert Evaluation.of([GoldTerm("a", ["b"])], ranking).accuracy.mean_reciprocal_rank == 0


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("bare.tsv", "Haus\tmaison|logis\nHund\tchien\n"),
        ("bare.txt", "Haus\tmaison | logis\r\n\r\nHund\tchien"),
        ("rows.csv", "\ufeffSource;Target\r\nHaus;maison\r\nHund;chien\r\nhaus;logis\r\nKatze;\r\n"),
        ("titled.csv", "My gold list,\n\nGerman,French\nHaus,maison|logis\nHund,chien\n"),
        ("swapped.tsv", "TARGET\tSOURCE\nmaison|logis\tHaus\nchien\tHund\n"),
    ],
)
def test_gold_lists_as_people_save_them(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert read_gold(tmp_path / name) == [("Haus", ["maison", "logis"], None), ("Hund", ["chien"], None)]


@pytest.mark.parametrize("cell", ["1200", "1,200", "1.200", "1\xa0200", "1200.0", "1200,00", "1.200E+03", "\uff11200"])
def test_frequencies_as_spreadsheets_write_them(tmp_path, cell):
    (tmp_path / "gold.tsv").write_text(f"source\ttarget\tfrequency\nHaus\tmaison\t{cell}\n", "utf-8")
    assert read_gold(tmp_path / "gold.tsv")[0].frequency == 1200


def test_terms_that_look_like_language_codes_are_no_header(tmp_path):
    (tmp_path / "gold.tsv").write_text("Haus\tmaison\nEnglisch\tanglais\nGerman\tFrench\n")
    assert len(read_gold(tmp_path / "gold.tsv")) == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("source,frequency\nHaus,2\n", "has the columns source, frequency"),
        ("Haus\nHund\n", "one column"),
        ("", "no term"),
        ("source\ttarget\tfrequency\na\tb\t0.25\n", "line 2"),
    ],
)
def test_an_unusable_gold_list_names_the_cause(tmp_path, text, cause):
    (tmp_path / "gold.tsv").write_text(text)
    with pytest.raises(LexiloomError, match=cause):
        read_gold(tmp_path / "gold.tsv")


@pytest.mark.parametrize("name", ["out.tsv", "out.xlsx", "out.pairs"])
def test_an_export_is_read_with_its_variants(tmp_path, name):
    french = [Term("maison", 9), Term("logis (vieux)", 2), Term("baraque", 1, status=Status.FORBIDDEN)]
    write_entries([Entry({"de": [Term("Haus")], "fr": french})], tmp_path / name, ["de", "fr"])
    assert read_ranking(tmp_path / name) == {"haus": [("maison", ""), ("logis (vieux)", "")]}


@pytest.mark.parametrize(
    ("source", "gold", "answer", "kind"),
    [
        ("point de vue", "관점", Answer("시각", "point of view"), ErrorKind.PIVOT),
        ("ligne", "줄", Answer("전화선", "line"), ErrorKind.PIVOT),
        ("angle", "관점", Answer("견지"), ErrorKind.SYNONYM),
        ("régime fiscal", "세금 제도", Answer("세금 공제", "words: tax"), ErrorKind.TOPIC),
        ("jugement de valeur", "가치판단", Answer("판단", "judgement"), ErrorKind.COMPONENT),
        ("optique large", "광각", Answer("견지"), ErrorKind.COMPONENT),
        ("파일 이름", "nom de fichier", Answer("fichiers"), ErrorKind.COMPONENT),
        ("파일 이름", "nom de fichier", Answer("nom des fichiers", "file name"), ErrorKind.WORDING),
        ("파일 이름", "nom de fichier", Answer("cheval"), ErrorKind.UNRELATED),
        ("파일 이름", "nom de fichier", None, ErrorKind.UNANSWERED),
    ],
)
def test_kinds_of_error(source, gold, answer, kind):
    terms = [GoldTerm(source, [gold]), GoldTerm("optique", ["관점", "견지"])]
    errors = Evaluation.of(terms, {source.replace(" ", ""): [answer] if answer else []}).errors(20)
    assert errors[kind][0].term.source == source


def test_the_command_prints_figures_and_writes_a_page_in_which_terms_stay_text(cli, files, tmp_path):
    outcome = cli("evaluate", "translations", *files, "-o", tmp_path / "errors.html")
    assert outcome.out.splitlines()[1].split() == ["pairs.tsv", "75.0", "25.0", "50.0", "50.0", "50.0", "37.5"]
    page = html.parse(tmp_path / "errors.html")
    assert not page.xpath("//script") and "<script>alert(1)</script>" in page.getroot().text_content()
    assert len(page.xpath("//polyline")[0].get("points").split()) == 20
    assert page.xpath("//tr[td='up to 10']/td/text()") == ["up to 10", "2", "0.0", "0.0", "2", "100.0"]
    assert cli("evaluate", "translations", *files, "-o", files[0]).status == 2


def test_frequencies_can_come_from_a_project(files, tmp_path):
    pairs = [("Das Haus ist alt.", "The house is old."), ("Das Haus hat einen Hund.", "The house has a dog.")]
    project = build([{"de": de, "en": en} for de, en in pairs], tmp_path / "project", ["de", "en"])
    outcomes = evaluate_translations(files[0], [files[1]], project=project)["pairs.tsv"].accuracy.outcomes
    assert [outcome.term.frequency for outcome in outcomes[:3]] == [2, 1, 0]
