import pytest
from hypothesis import given
from hypothesis import strategies as st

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


def test_full_width_marks_are_joined_without_a_space():
    assert join_sentences(["泵漏了。", "Yes.", "好。"]) == "泵漏了。Yes. 好。"


@given(st.lists(st.sampled_from([*"aZ1 .,;:!?()»“。、한", ". ", "; ", "Word "])).map("".join))
def test_splitting_loses_only_spaces(text):
    for parts in (split_sentences(text, "de"), split_clauses(text)):
        assert all(part and part == part.strip() for part in parts)
        assert "".join(parts).replace(" ", "") == text.replace(" ", "")
