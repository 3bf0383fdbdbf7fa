"""A decision means what the reviewer meant, by keyboard and by mouse."""

import io

import openpyxl
import pytest

USUAL, RIVAL = "Rückschlagventil", "Rückflussverhinderer"  # for "check valve"
GERMAN, FRENCH, DIALOG = "section[aria-label=German]", "section[aria-label=French]", "dialog"


@pytest.fixture
def valve(tab):
    tab.find("check valve")
    return tab


def test_each_language_is_reviewed_and_reset_on_its_own(tab, verdicts):
    total, names = tab.found, tab.names
    tab.filter(language="de")
    tab.do("a a")
    assert (tab.reviewed, tab.page.locator(".row.accepted").count()) == (2, 2)
    tab.filter(language="fr", status="candidate")
    assert (tab.found, tab.reviewed, tab.names[:2]) == (total, 0, names[:2])
    tab.do("Home a Home c")
    assert (len(verdicts(names[0], "de")), verdicts(names[0], "fr")) == (1, [])
    tab.filter(language="")
    assert tab.page.get_attribute(".row.partly .status >> nth=0", "aria-label") == "French to review"
    tab.open(names[0])
    tab.click("None", FRENCH)
    assert (tab.reviewed, tab.page.locator(".row.accepted").count()) == (1, 1)


def test_accept_takes_what_is_highlighted_in_each_language_and_says_so(valve, verdicts):
    french = valve.page.inner_text(f"{FRENCH} .variant bdi >> nth=1")
    valve.pick(RIVAL)
    valve.pick(french)
    assert valve.page.locator(".highlighted .text bdi").all_inner_texts() == [RIVAL, french]
    valve.click("Accept")
    assert [verdicts("check valve", language) for language in ("de", "fr")] == [
        [(RIVAL, "accepted")],
        [(french, "accepted")],
    ]
    assert all(text in valve.notice for text in ("Saved", RIVAL, french))


def test_arrows_that_pass_through_a_language_pick_nothing_in_it(valve, verdicts):
    valve.do("ArrowRight ArrowRight a")
    assert verdicts("check valve", "de") == [(USUAL, "accepted")]


@pytest.mark.parametrize("hand", ["keys", "mouse"])
def test_allow_and_then_accept_keeps_the_first_preferred(valve, verdicts, hand):
    if hand == "keys":
        valve.do("ArrowRight y a")
    else:
        valve.pick(RIVAL)
        valve.click("Allow", GERMAN)
        assert valve.page.inner_text(f"{GERMAN} .highlighted .text bdi") == USUAL
        valve.click("Accept")
    assert verdicts("check valve", "de") == [(USUAL, "accepted"), (RIVAL, "accepted")]


def test_a_second_choice_replaces_the_first_and_leaves_french_to_review(valve, verdicts):
    valve.do("2 1 j")
    assert (verdicts("check valve", "de"), verdicts("check valve", "fr")) == ([(USUAL, "accepted")], [])
    assert valve.reviewed == 0
    valve.do("Home 1")
    assert valve.notice.startswith("Nothing to change")


def test_a_settled_inconsistency_leaves_the_list_and_its_segments_are_to_mend(tab, example_rows):
    tab.filter(language="de")
    tab.click("Inconsistencies")
    before = tab.found
    tab.open("check valve")
    tab.do("1 ArrowRight f")
    assert tab.page.inner_text(".row.current .amount") == "settled"
    tab.do("k")
    tab.page.wait_for_selector(".row:has-text('check valve')", state="detached")
    assert tab.found == before - 1
    tab.click("Segments to mend")
    expected = [row["de"] for row in example_rows if RIVAL in row["de"] and "check valve" in row["en"].lower()]
    assert tab.page.locator(".fault figure p[lang=de]").all_inner_texts() == expected
    assert f"Use {USUAL}" in tab.page.inner_text(".fault header")
    tab.do("r a")  # no entry can be seen here
    assert tab.reviewed == 1
    tab.click("Download for Excel")
    sheet = openpyxl.load_workbook(io.BytesIO(tab.downloaded())).active
    assert [row[-1] for row in list(sheet.values)[1:]] == expected
    tab.click("Show the entry")
    assert tab.current == "check valve"
    tab.do("u k")
    assert "check valve" in tab.names


def test_among_the_inconsistencies_a_digit_chooses_in_the_language_that_the_row_shows(tab, verdicts):
    tab.do("w")
    shown = tab.page.locator(".row .glosses b").all_inner_texts()
    place = [language.strip() for language in shown].index("fr")
    term = tab.names[place]
    tab.do("j " * place + "2")
    assert (len(verdicts(term, "fr")), verdicts(term, "de")) == (1, [])


def test_a_double_click_decides_once(valve, history, engine):
    if engine.browser_type.name != "chromium":
        pytest.skip("Playwright gives Firefox two single clicks")
    valve.pick(RIVAL)
    valve.button("Forbid", GERMAN).dblclick()
    valve.do("/ Backspace Enter")
    valve.button("Accept").dblclick(delay=100)
    valve.do()
    assert len(history()) == 2


def test_rejecting_asks_before_it_drops_work_that_is_not_shown(tab, stored):
    name = tab.current
    tab.filter(language="de")
    tab.do("a k")
    tab.filter(language="fr")
    tab.press("Home r")
    assert "accepted in" in tab.question
    tab.do("Enter")  # as if it were meant for the next entry
    assert (stored(name).head.status, tab.current, tab.notice) == ("accepted", name, f"Not saved: Reject {name}")
    tab.button("Reject").click()
    tab.click("Reject", DIALOG)
    assert stored(name).head.status == "rejected"


def test_merges_by_mouse_with_a_question_and_separates_again(tab, stored, verdicts):
    first, second = tab.names[:2]
    tab.do("r a")
    own = verdicts(second, "de")
    for name in first, second:
        tab.page.click(f".row:has(.name bdi:text-is('{name}')) .box")
    tab.button("Merge").click()
    assert "is rejected" in tab.question
    tab.click("Merge", DIALOG)
    assert (stored(second).head.text, tab.current, second in tab.names) == (first, first, False)
    tab.click("Use", "section[aria-label=Synonyms]")
    assert [term.text for term in stored(first).terms["en"]] == [second, first]
    tab.click("Undo")
    tab.click("Separate")
    assert (verdicts(second, "de"), tab.names[:2]) == (own, [first, second])
    assert own[0] not in verdicts(first, "de")


def test_adding_a_term_that_exists_shows_its_entry_and_asks(valve, verdicts, history):
    valve.do("1 / Backspace Enter")
    valve.press("n =check_valve Tab =Klappe Enter")
    assert "has an entry" in valve.question
    valve.page.wait_for_selector("#entry h2:text-is('check valve'), #entry h2 bdi:text-is('check valve')")
    valve.do("Escape")
    assert len(history()) == 1
    valve.do("n")
    valve.press("Enter")  # what was typed is still there
    assert valve.question
    valve.do("Control+Enter")
    assert verdicts("check valve", "de") == [(USUAL, "accepted"), ("Klappe", "accepted")]


def test_a_term_is_split_into_senses(valve, stored, verdicts):
    valve.do("1 ArrowRight Shift+N")
    valve.do("Enter")
    assert (valve.names[:2], valve.page.inner_text(".row.current .sense")) == (["check valve"] * 2, "sense 2")
    valve.do("d =Stops_backflow Control+Enter")
    valve.page.wait_for_function("() => /term=c[0-9a-f]{12}/.test(location.hash)")
    valve.page.reload()
    valve.do()
    assert valve.page.inner_text("#entry .details dd") == "Stops backflow"
    assert valve.page.locator(f"{GERMAN} .variant bdi").all_inner_texts() == [RIVAL]
    valve.page.click(f".senses button:has-text('{USUAL}')")
    valve.do()
    assert valve.page.locator("#entry .details").count() == 0
    assert (verdicts("check valve", "de"), stored("check valve").head.details.definition) == ([(USUAL, "accepted")], "")


def test_a_definition_takes_several_lines_and_outlasts_escape(tab, stored, history):
    name = tab.current
    tab.do("d =A_pipe. Enter =For_raw_fluid Escape")
    assert history() == []
    tab.do("j d")
    assert tab.page.input_value("[name=definition]") == ""
    tab.do("Escape k d")
    tab.click("Save", DIALOG)
    assert (stored(name).head.details.definition, len(history())) == ("A pipe.\nFor raw fluid", 1)


def test_a_refused_form_comes_back_with_what_was_typed(tab, history):
    tab.press("n =zebra Tab =- Enter")
    assert tab.page.inner_text("dialog .refusal")
    assert [tab.page.input_value(f"dialog [name={name}]") for name in ("term", "de")] == ["zebra", "-"]
    tab.click("Cancel")
    tab.do("n")
    assert (tab.page.input_value("dialog [name=term]"), history()) == ("", [])


def test_undo_outlasts_a_reload_and_brings_entries_back_into_the_list(tab, history):
    tab.filter(status="candidate")
    total, names = tab.found, tab.names
    tab.do("Shift+PageDown Shift+PageDown r")
    tab.page.wait_for_function("(term) => new URLSearchParams(location.hash).get('term') === term", arg=tab.current)
    tab.page.reload()
    tab.do()
    assert names[0] not in tab.names
    tab.do("a u u")
    assert (history(), tab.found, tab.current) == ([], total, names[0])
    tab.click("Redo")
    assert len(history()) == 1


def test_the_history_undoes_any_action_in_any_tab(tab, open_tab, server, stored):
    names = tab.names[:3]
    tab.do("a r a")
    other = open_tab(server.address)
    other.do("h")
    other.do("ArrowDown Enter")
    assert [stored(name).head.status for name in names] == ["accepted", "candidate", "accepted"]
    other.click("Redo", "li.undone")
    other.click("Undo", "dialog li >> nth=2")
    assert [stored(name).head.status for name in names] == ["candidate", "rejected", "accepted"]
    other.click("Show", "dialog li >> nth=0")
    assert other.current == names[2]
    other.do("u")
    other.press("u")
    assert "not done in this tab" in other.question


def test_a_selection_that_is_out_of_sight_does_not_take_the_key(tab, stored):
    first = tab.current
    tab.do("Space / =wear_ring Enter r")
    assert [stored(name).head.status for name in (first, "wear ring")] == ["candidate", "rejected"]
    assert "out of sight" in tab.page.inner_text("#selection")
    tab.press("/ =gate_valve Enter Space a")
    assert "1 is not in this list" in tab.question
    tab.do("Tab Enter")
    assert [stored(name).head.status for name in (first, "gate valve")] == ["accepted", "accepted"]
    tab.do("/ Backspace Enter")
    tab.click("Select all")
    tab.button("Reject selected").click()
    assert "2 are accepted" in tab.question


def test_a_class_is_found_whatever_its_case_and_can_be_exported(tab, stored):
    names = tab.names
    tab.do("Shift+ArrowDown Shift+ArrowDown Shift+G =symptom Enter Shift+G =Symptom Tab =Take Enter")
    assert [stored(name).classes for name in names[:3]] == [("symptom",), ("symptom",), ()]
    tab.press("Shift+G =cause Tab =Take Enter")
    assert "no class called" in tab.page.inner_text("dialog .refusal")
    tab.click("Cancel")

    def exported(part=None):
        tab.click("Export")
        tab.page.select_option("dialog [name=format]", "tsv")
        if part:
            tab.page.select_option("dialog [name=part]", label=part)
        tab.click("Download")
        return [line.split("\t")[0] for line in tab.downloaded().decode().splitlines()[1:]]

    assert exported("The class symptom") == names[:2]
    tab.find("wear ring")
    assert exported() == tab.names
    tab.do("Space")
    assert exported() == ["wear ring"]


def test_buttons_stay_in_place_can_be_seen_and_have_names_of_their_own(valve):
    boxes = """(buttons) => buttons.map((button) => {
        const {x, y} = button.getBoundingClientRect();
        return [button.firstChild.textContent, x, y, button.checkVisibility({opacityProperty: true})];
    })"""
    buttons = valve.page.locator(f"#entry > header button, {GERMAN} button, {FRENCH} button")
    before = buttons.evaluate_all(boxes)
    valve.do("1 l 1 Space")
    assert buttons.evaluate_all(boxes) == before
    assert all(is_visible for *_, is_visible in before)
    labels = [label for label, *_ in valve.page.locator(f"#entry > header button, {GERMAN} button").evaluate_all(boxes)]
    assert len(set(labels)) == len(labels)
    shown = [int(text[:-1]) for text in valve.page.locator(f"{FRENCH} .confidence").all_inner_texts()]
    assert shown == sorted(shown, reverse=True) != []


def test_back_closes_a_dialog_and_retraces_the_way(tab):
    def back():
        tab.page.evaluate("new Promise((done) => (addEventListener('popstate', done, {once: true}), history.back()))")
        tab.do()

    names = tab.names
    tab.do("d =kept")
    back()
    assert tab.page.locator("dialog").count() == 0
    tab.open(names[3])
    tab.find("valve")
    tab.click("Segments to mend")
    back()
    assert (tab.current, tab.page.input_value("[name=search]")) == ("valve", "valve")
    back()
    assert (tab.current, tab.page.input_value("[name=search]")) == (names[3], "")
    back()
    tab.do("d")
    assert tab.page.input_value("[name=definition]") == "kept"
