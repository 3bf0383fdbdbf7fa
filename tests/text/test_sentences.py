import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexiloom.text.full_stops import FullStops
from lexiloom.text.sentences import join_sentences, split_clauses, split_sentences


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en-GB", ["Dr. Lee fitted a 3.5 mm seal, e.g. this one.", "Does it leak?", '"No."', "Good"]),
        ("en", ["3.1. Open the valve.", "Wait."]),
        ("en", ["IV. Maintenance"]),
        ("de", ["Am 3. Mai wurde z.B. die Pumpe geprüft.", "„Sie läuft.“", "Das genügt."]),
        ("fr", ["Il a dit : « La pompe fuit. »", "Nous partons."]),
        ("fr", ["« La pompe fuit ! » dit-il.", "Nous partons."]),
        ("el", ["Λειτουργεί η αντλία;", "Ναι."]),
        ("zh-Hant", ["他說：「泵漏了。」", "真的嗎?", "壓力是3.5巴！", "好"]),
        ("ja", ["「止まった。」と彼は言った。", "とても古いポンプだ。"]),
        ("ko", ["펌프가 멈췄다.", "3.5 바로 설정할 것.", "왜?", "끝."]),
        ("hi", ["पंप बंद है।", "वाल्व खोलें।"]),
        ("ar", ["هل تعمل المضخة؟", "نعم.", "افتح الصمام."]),
        (
            "en",
            ["The impeller is in Fig. 2.", "Tighten bolt No. 5 by hand.", "The curves are in vol. 4.", "Read them."],
        ),
        ("de", ["Siehe Abb. 2 und Art. 5 der Richtlinie.", "Die Kennlinien stehen in Bd. 4.", "Lesen Sie sie."]),
        ("en", ["The shop closes at 18.", "Tomorrow it is shut.", "Take vitamin C.", "The dose is 5 mg.", "Rest."]),
        ("sv", ["Butiken stänger kl. 18.", "I morgon är den stängd."]),
        ("pl", ["Pompę z rys. 2 zbudowano w 1997 r.", "Zawór jest nowy."]),
        ("tr", ["Ayrıntılar için bkz. Bölüm 3.", "Vana yeni."]),
        ("hy", ["Պոմպը նո՞ր է:", "Ժամը 12:30 է:", "Այն այստեղ է:"]),
        ("ka", ["ტუმბო ახალია.", "სარქველი ძველია."]),
        ("am", ["ፓምፑ ቆሟል።", "ቫልቭ ክፈት።"]),
    ],
)
def test_sentences(language, sentences):
    assert split_sentences(join_sentences(sentences), language) == sentences


@pytest.mark.parametrize(
    "clauses",
    [
        ["A pump according to claim 1, 2 or 3, comprising:", "a) a rotor (4, 5; 6);", "b) a seal of 0,5 mm."],
        ["Pumpe nach einem der vorigen Ansprüche,", "dadurch gekennzeichnet, dass sie dicht ist."],
        ["wherein the core comprises an olefin polymer, polyester, or nylon."],
        ["a seal (5 that " + "is long and " * 12 + "open;", "and a rotor."],
        ["根据权利要求1所述的泵，", "其特征在于，所述转子由钢、铜或铝制成；", "以及密封件。"],
    ],
)
def test_clauses(clauses):
    assert split_clauses(join_sentences(clauses)) == clauses


def test_abbreviations_are_learnt_from_the_other_paragraphs():
    paragraph = "Ask the assoc. Professor about it."
    assert len(split_sentences(paragraph, "en")) == 2
    assert split_sentences(paragraph, "en", FullStops([paragraph, "She is an assoc. editor."], "en")) == [paragraph]


def test_a_short_word_that_the_documents_know_ends_a_sentence_before_a_number():
    paragraph = "Clean the pump. 5 litres will do."
    assert len(split_sentences(paragraph, "en", FullStops([paragraph, "The pump is new."], "en"))) == 2


def test_full_width_marks_are_joined_without_a_space():
    assert join_sentences(["泵漏了。", "Yes.", "好。"]) == "泵漏了。Yes. 好。"


@given(st.lists(st.sampled_from([*"aZ1 .,;:!?()»“。、한", ". ", "; ", "Word "])).map("".join))
def test_splitting_loses_only_spaces(text):
    for parts in (split_sentences(text, "de"), split_clauses(text)):
        assert all(part and part == part.strip() for part in parts)
        assert "".join(parts).replace(" ", "") == text.replace(" ", "")
