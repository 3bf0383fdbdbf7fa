import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import unpacking


def claims(language, *numbered):
    texts = (f'<claim num="{number}"><claim-text>{text}</claim-text></claim>' for number, text in numbered)
    return f'<claims lang="{language}">{"".join(texts)}</claims>'


def patent(*parts, root="ep-patent-document"):
    return f'<{root} lang="de" country="EP" doc-number="1" kind="B1">{"".join(parts)}</{root}>'


def test_titles_and_claims_by_number(write, read):
    titles = "<B540><B541>en</B541><B542>Pump</B542><B541>de</B541><B542>Pumpe</B542></B540>"
    nested = (
        "A pump with:<claim-text>a <b>seal</b>;</claim-text><claim-text>H<sub>2</sub>O<maths>x</maths></claim-text>"
    )
    english, german = (
        claims("en", ("0001", nested), ("0003", "Three")),
        claims("de", (1, "Eins"), (2, "Zwei"), (3, "Drei")),
    )
    title, first, third = read(write("a.xml.gz", patent(titles, english, german))).items
    assert list(title.texts.items()) == [("de", "Pumpe"), ("en", "Pump")]
    assert first[:5] == ({"de": ["Eins"], "en": ["A pump with: a seal; H2O"]}, "a.xml.gz", 1, "EP1B1 claim 1", True)
    assert third.paragraphs == {"de": ["Drei"], "en": ["Three"]}


@pytest.mark.parametrize("block_size", [150, 100_000])
def test_marec_with_several_sets_and_no_numbers(write, read, monkeypatch, block_size):
    monkeypatch.setattr(unpacking, "_BLOCK_BYTES", block_size)
    titles = '<invention-title lang="DE">Pumpe</invention-title><invention-title lang="EN">Pump</invention-title>'
    sets = [("DE", "ab"), ("DE", "cd"), ("EN", "AB"), ("EN", "C")]
    parts = (claims(language, *(("xx", text) for text in texts)) for language, texts in sets)
    result = read(write("a.xml", patent(titles, *parts, root="patent-document")))
    assert result.pairs == [("Pumpe", "Pump"), (["a"], ["A"]), (["b"], ["B"]), (["c", "d"], ["C"])]


def test_an_application_has_no_translated_claims(write, read):
    with pytest.raises(LexiloomError, match="fewer than two"):
        read(write("a.xml", patent(claims("de", (1, "Eins")))))
