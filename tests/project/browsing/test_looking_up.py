import pytest

from lexiloom import LexiloomError
from lexiloom.project.browsing.browser import Browser
from lexiloom.project.browsing.looking_up import LookUp


@pytest.fixture
def look_up(example_copy):
    with Browser(example_copy.path) as browser, browser.current() as edition:
        yield LookUp(edition)


def ask(look_up, text, language="", target=""):
    look_up.edition.catalogue.catch_up()
    return look_up.answer(look_up.find(text, language, target))


def marked(passage):
    return [passage.text[start:end] for start, end in passage.marks]


def test_any_form_gives_the_translations_with_shares_that_add_up(look_up):
    answer = ask(look_up, " Check-Valves ")
    assert (answer.text, answer.language, answer.target) == ("check valve", "en", "de")
    assert [share.text for share in answer.translations] == ["Rückschlagventil", "Rückflussverhinderer"]
    assert sum(share.share for share in answer.translations + answer.others) == pytest.approx(1)
    assert ask(look_up, "check valve", target="fr").translations[0].text == "clapet anti-retour"


def test_the_segments_of_one_translation_have_both_sides_marked(look_up):
    found = look_up.find("check valve", "", "")
    lines, total = look_up.lines(found, "Rückflussverhinderer", 0, 2)
    assert (len(lines), total) == (2, 3)
    assert all(marked(line.source) == ["check valve"] and not line.is_guess for line in lines)
    assert all(marked(line.target)[0].startswith("Rückflussverhinderer") for line in lines)
    assert look_up.lines(found, "", 0, 0)[1] == 9


def test_verdicts_show_from_either_language_also_on_what_the_memory_lacks(look_up):
    editor = look_up.edition.editor("de")
    editor.choose("check valve", "de", "Rückschlagklappe")
    editor.judge("check valve", "de", "Rückflussverhinderer", "forbidden")
    verdicts = {own.text: (own.occurrences, own.pair.verdict) for own in ask(look_up, "check valve").translations}
    assert verdicts == {
        "Rückschlagventil": (6, ""),
        "Rückflussverhinderer": (3, "forbidden"),
        "Rückschlagklappe": (0, "preferred"),
    }
    (share,) = ask(look_up, "rückflussverhinderers").translations
    assert share.pair[:4] == ("check valve", "de", "Rückflussverhinderer", "forbidden")
    (share,) = ask(look_up, "Rückschlagklappe").translations
    assert share.pair[:4] == ("check valve", "de", "Rückschlagklappe", "preferred")


@pytest.mark.parametrize(("text", "language"), [("impel", "en"), ("schlagvent", "de"), ("dem", "de")])
def test_a_part_of_a_word_and_an_article_are_found_by_their_letters(look_up, text, language):
    answer = ask(look_up, text)
    assert (answer.language, answer.is_part, answer.translations) == (language, True, [])
    lines, _ = look_up.lines(look_up.find(text, "", ""), "", 0, 3)
    assert [text in marked(line.source)[0].lower() for line in lines] == [True] * 3


@pytest.mark.parametrize("text", ["", "xyzzy", "(.*[", "\u200b", "😀", "pump " * 50])
def test_what_the_memory_lacks_has_no_segments(look_up, text):
    assert ask(look_up, text).occurrences == 0
    assert look_up.lines(look_up.find(text, "", ""), "", 0, 5) == ([], 0)


def test_a_whole_paragraph_is_refused(look_up):
    with pytest.raises(LexiloomError, match="look up a part"):
        ask(look_up, "pump " * 100)
