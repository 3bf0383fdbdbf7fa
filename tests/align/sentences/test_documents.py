import io
import logging

from lexiloom.align.sentences.volumes import align_volumes
from lexiloom.core.workers import Threads
from lexiloom.formats import spool
from lexiloom.formats.segments import Document, Segment


def align(documents, languages=None, threads=1):
    waiting = spool.Spool(io.BytesIO())
    for document in documents:
        waiting.add(document)
    return [segment for batch in align_volumes(waiting, languages, Threads(threads)) for segment in batch]


def claim(**texts):
    return Document({language: [text] for language, text in texts.items()}, is_claim=True)


def test_three_languages_join_on_the_first(invent, caplog):
    text = invent(100)
    rows = [{language: text[language][n] for language in ("hy", "en", "ka")} for n in range(100)]
    rows[30:32] = [{language: f"{sentence} {rows[31][language]}" for language, sentence in rows[30].items()}]
    rows[30]["ka"] = rows[30]["ka"].replace("! ", " ")
    del rows[50]["en"]
    paragraphs = {language: [" ".join(row[language] for row in rows if language in row)] for language in text}
    paragraphs["ka"] += invent(5, seed=1)["ka"]
    with caplog.at_level(logging.INFO, "lexiloom"):
        segments = align([Document(paragraphs, "manual.txt", 7, "draft")], ["hy", "en", "ka"])
    assert segments == [Segment(row, "manual.txt", 7, "draft") for row in rows]
    assert list(segments[30].texts) == ["hy", "en", "ka"]
    assert "Left out 5 of 303 sentences" in caplog.text


def test_many_documents_with_different_languages_stay_apart(invent):
    text, documents, expected = invent(900), [], []
    for number in range(300):
        languages = [("en", "hy", "ka"), ("hy", "ka"), ("en", "ka")][number % 3]
        places = range(3 * number, 3 * number + 1 + number % 4 // 2 * 2)
        documents.append(Document({tag: [text[tag][n] for n in places] for tag in languages}, line=number))
        expected += [Segment({tag: text[tag][n] for tag in languages}, line=number) for n in places]
    assert align(documents) == expected


def test_a_collection_is_aligned_a_volume_at_a_time(invent, monkeypatch, caplog):
    monkeypatch.setattr(spool, "VOLUME_BYTES", 60_000)
    text, name = invent(600), "not unicode \udce4.txt"
    documents = [Document({tag: text[tag][n : n + 20] for tag in ("en", "hy")}, name, n) for n in range(0, 600, 20)]
    expected = [Segment({tag: text[tag][n] for tag in ("en", "hy")}, name, n // 20 * 20) for n in range(600)]
    documents[-1].paragraphs["hy"].extend(invent(5, seed=1)["hy"])
    with caplog.at_level(logging.INFO, "lexiloom"):
        assert align(documents) == align(documents, threads=2) == expected
    assert caplog.text.count("Left out 5 of 1,205 sentences") == 2


def test_volumes_are_about_equal_and_keep_documents_whole(monkeypatch):
    monkeypatch.setattr(spool, "VOLUME_BYTES", 10_000)
    documents = [Document({"en": ["one\u2028line " * 5], "de": ["Größe"]}, line=line) for line in range(200)]
    waiting = spool.Spool(io.BytesIO())
    for document in documents:
        waiting.add(document)
    volumes = [spool.documents_of(volume) for volume in waiting.volumes()]
    assert [document for volume in volumes for document in volume] == documents
    assert [len(volume) // 10 for volume in volumes] == [6, 6, 6]


def test_documents_without_two_wanted_languages_give_nothing():
    assert align([]) == []
    assert align([Document({}), Document({"en": ["One."], "de": [" "], "fr": ["Un."]})], ["en", "de"]) == []


def test_claims_are_cut_only_where_every_language_can_be():
    english = [
        "A centrifugal pump (1) with a motor (2) and a filter (3);",
        "a sensor (4) for the temperature of the motor (2) at 80 to 120 degrees;",
        "a membrane (5) of silicone in the cylinder (6) under the piston (7).",
    ]
    german = [
        "Zentrifugalpumpe (1) mit einem Motor (2) und einem Filter (3);",
        "einem Sensor (4) für die Temperatur des Motors (2) bei 80 bis 120 Grad;",
        "einer Membran (5) aus Silikon im Zylinder (6) unter dem Kolben (7).",
    ]
    french = [
        "Pompe centrifuge (1) avec un moteur (2) et un filtre (3) ;",
        "un capteur (4) de température du moteur (2) de 80 à 120 degrés et une membrane (5) en silicone dans le "
        "cylindre (6) sous le piston (7).",
    ]
    document = claim(en=" ".join(english), de=" ".join(german), fr=" ".join(french))
    assert [segment.texts["de"] for segment in align([document], ["en", "de"])] == german
    assert [segment.texts for segment in align([document])] == [
        {"en": english[0], "de": german[0], "fr": french[0]},
        {"en": " ".join(english[1:]), "de": " ".join(german[1:]), "fr": french[1]},
    ]


def test_a_claim_whose_clauses_change_places_stays_whole():
    texts = {
        "en": "When the sensor (4) in the cylinder (6) measures 80 degrees, the motor (2) of the pump (1) is stopped.",
        "de": "Der Motor (2) der Pumpe (1) wird sofort angehalten, wenn der Sensor (4) im Zylinder (6) 80 Grad misst.",
    }
    assert align([claim(**texts)]) == [Segment(texts)]


def test_overlong_text_is_left_out_and_reported(caplog):
    short = {"en": "A pump.", "de": "Eine Pumpe."}
    assert align([claim(en="pump " * 14_000, de="Pumpe " * 14_000), claim(**short)]) == [Segment(short)]
    assert "more than 65,535 characters" in caplog.text
