"""A terminologist's flows, in a real browser."""

import pytest

from lexiloom.curation.decisions import Decisions
from lexiloom.project.browsing.browser import Edition
from lexiloom.project.building import build


def statuses(entry, language):
    return {term.text: term.status for term in entry.terms[language]}


def test_fast_typing_on_a_slow_line_hits_the_right_entries(tab, stored, example_copy):
    terms = example_copy.extracted().terms
    tab.page.evaluate("""() => {
        const send = fetch;
        window.fetch = (...request) => new Promise((go) => setTimeout(go, 40)).then(() => send(...request));
    }""")
    tab.do("a r j a u r End r / =gate_valve Enter t =Torventil Enter a / =wear_ring Enter r")
    expected = ["accepted", "rejected", "candidate", "rejected", "rejected"]
    assert [stored(term).head.status for term in [*terms[:4], terms[-1]]] == expected
    assert stored("gate valve").terms["de"][0].text == "Torventil"
    assert stored("wear ring").head.status == "rejected"


def test_verdicts_advance_and_leave_the_list_in_place(tab):
    tab.do("p ArrowDown Enter")
    names = tab.names
    tab.do("a r")
    assert (tab.names, tab.current) == (names, names[2])
    assert tab.page.inner_text("#progress").startswith("2 of ")
    tab.do("u")
    assert (tab.current, tab.page.locator(".row.rejected").count()) == (names[1], 0)
    tab.do("Shift+U")
    assert tab.page.locator(".row.rejected .name").all_inner_texts() == [names[1]]


def test_chooses_forbids_and_types_translations(tab, stored):
    tab.find("check valve")
    tab.do("2 ArrowLeft f l t =clapet_de_retenue Enter Shift+D Tab Tab Tab =m Enter")
    entry = stored("check valve")
    assert statuses(entry, "de") == {"Rückflussverhinderer": "accepted", "Rückschlagventil": "forbidden"}
    assert (entry.terms["fr"][0].text, entry.terms["fr"][0].details.gender) == ("clapet de retenue", "masculine")
    tab.do("l f")
    assert statuses(stored("check valve"), "de")["Rückschlagventil"] == "candidate"


def test_adds_corrects_merges_and_describes(tab, stored):
    tab.do("n =zebra_crosing Enter e =zebra_crossing Enter s =ZC Enter d =Stripes Tab =Check Tab =n Enter")
    assert tab.current == "zebra crossing"
    assert stored("ZC").head.details == ("Stripes", "Check", "noun", "")
    tab.do("i / =gate_valve Enter Space / =check_valve Enter Space m")
    assert stored("zebra crossing").untranslatable
    assert (tab.current, stored("check valve").head.text) == ("gate valve", "gate valve")
    tab.do("ArrowLeft ArrowLeft ArrowLeft ArrowLeft x")
    assert stored("check valve").head.text == "check valve"


def test_the_corpus_suggests_translations_for_a_new_term(tab, stored):
    tab.press("n =impellers Tab")
    tab.page.wait_for_selector(".offers button:has-text('Laufrad')", timeout=300_000)  # kernels may need compiling
    tab.do("ArrowDown Enter Enter")
    assert statuses(stored("impellers"), "de") == {"Laufrad": "accepted"}


def test_acts_on_a_selection_as_one_step(tab):
    names = tab.names
    tab.do("Shift+ArrowDown Shift+ArrowDown Shift+ArrowDown Shift+ArrowUp j j Space")
    assert tab.page.locator(".row[aria-selected=true] .name").all_inner_texts() == [*names[:3], names[4]]
    tab.do("a")
    assert tab.page.locator(".row.accepted .name").all_inner_texts() == [*names[:3], names[4]]
    tab.do("u Control+a r")
    assert tab.page.get_attribute("#meter", "aria-valuenow") == tab.page.get_attribute("#meter", "aria-valuemax")
    tab.do("Control+z")
    assert tab.page.inner_text("#progress").startswith("0 of ")


def test_shows_inconsistencies_and_comes_back_to_them(tab):
    tab.do("w / =flow_rate Enter")
    assert "example.tmx" in tab.page.inner_text(".variant.departs:has-text('Fördermenge') .origins")
    tab.page.wait_for_function("() => location.hash.endsWith('term=flow+rate')")
    tab.page.reload()
    tab.do()
    assert (tab.current, tab.page.input_value("[name=search]")) == ("flow rate", "flow rate")
    assert tab.page.get_attribute("#view-inconsistencies", "aria-current") == "true"


def test_exports_what_was_just_decided(tab):
    tab.find("gate valve")
    tab.press("a o =Deep Tab Tab Tab ArrowDown Enter")
    assert tab.downloaded().decode() == "gate valve\tAbsperrschieber\n"


def test_grows_a_class_from_a_selection_and_again_from_the_same_seeds(tab, stored, example_copy):
    tab.do("/ =centrifugal_pump Enter Space / =submersible_pump Enter Space g =pumps Enter")
    tab.page.wait_for_selector("[name=class]:has([value=pumps]:checked)", timeout=300_000)  # kernels may need compiling
    assert stored("standby pump").classes == ("pumps",)
    tab.page.wait_for_selector(".row .name:text-is('flow rate')", state="detached")
    assert "standby pump" in tab.names
    assert all(stored(name).classes == ("pumps",) for name in tab.names)
    assert stored("flow rate").classes == ()
    tab.do("j j j")
    tab.press("g")
    tab.page.wait_for_function("() => document.querySelector('[name=seeds]').value")
    assert tab.page.input_value("[name=seeds]") == "centrifugal pump\nsubmersible pump"
    tab.do("Enter")
    with Decisions(example_copy.path) as decisions:
        assert decisions.seeds() == {"pumps": [("en", "centrifugal pump"), ("en", "submersible pump")]}
    tab.do("u")
    assert stored("standby pump").classes == ()


def test_searching_and_adding_do_not_lose_the_place(tab):
    names = tab.names
    tab.do("j j j / =valve Enter j / Backspace Enter")
    assert tab.current == names[3]
    tab.do("n =zebra Enter j")
    assert (tab.current, tab.names[:5]) == (names[3], [*names[:3], "zebra", names[3]])
    tab.do("k u")
    tab.do("a j")  # with the added term gone, no entry is current until the cursor moves
    assert (tab.current, tab.page.inner_text("#progress")[:5]) == (names[3], "0 of ")


def test_keys_work_on_other_layouts_and_rest_during_composition(tab, stored):
    def press(key, code, **more):
        tab.page.dispatch_event(":focus", "keydown", {"key": key, "code": code, **more})
        tab.do()

    names = tab.names
    press("a", "KeyA", isComposing=True)
    press("a", "KeyA", repeat=True)
    press("r", "KeyR", ctrlKey=True)
    press("q", "KeyA")  # French
    assert tab.current == names[0]
    press("к", "KeyR")  # Russian
    press("a", "KeyQ")
    press("&", "Digit1")
    assert [stored(name).head.status for name in names[:3]] == ["rejected", "accepted", "accepted"]
    press("/", "Digit7", shiftKey=True)  # German
    press("Enter", "Enter", isComposing=True)
    assert tab.page.get_attribute(":focus", "name") == "search"


def test_help_lists_the_keys_and_gives_the_focus_back(tab):
    tab.press("? a")
    assert "Forbid it" in tab.page.get_by_role("dialog", name="Keys").inner_text()
    tab.do("Escape j")
    assert tab.page.inner_text("#progress").startswith("0 of ")
    assert tab.page.get_attribute(":focus", "aria-activedescendant") == tab.page.get_attribute(".row.current", "id")


def test_a_failed_save_stops_the_work_and_is_made_good(example_copy, serve, open_tab, stored):
    server = serve(example_copy.path)
    tab = open_tab(server.address)
    names = tab.names
    server.kill()
    tab.press("a")
    alarm = tab.page.get_by_role("alertdialog", name="1 decision is not saved")
    assert f"Accept {names[0]}" in alarm.inner_text()
    tab.press("r Enter Escape Escape")
    alarm.wait_for()
    assert tab.page.locator(".row.accepted").count() == 0
    serve(server.path, server.port)
    tab.do()
    assert [stored(name).head.status for name in names[:2]] == ["accepted", "candidate"]
    assert tab.current == names[1]


def test_commands_that_cannot_be_carried_out_say_so_and_leave_no_form(tab, monkeypatch):
    def fail(*_):
        raise OSError("the disk is gone")

    # Not `page.route`: on a page that is open already, it takes hold some time after it has returned.
    monkeypatch.setattr(Edition, "entry", fail)
    tab.press("End t")
    assert "not carried out" in tab.page.get_by_role("alertdialog").inner_text()
    assert tab.page.locator("dialog").count() == 1


def test_tabs_see_each_other_and_undo_only_their_own(tab, open_tab, server, stored):
    other, names = open_tab(server.address), tab.names
    tab.do("a")
    other.page.wait_for_selector(".row.accepted")
    other.do("j r")
    tab.page.wait_for_selector(".row.rejected")
    tab.do("u")
    assert [stored(name).head.status for name in names[:2]] == ["candidate", "rejected"]


@pytest.mark.parametrize(("dropped", "current"), [("gate valve", ["check valve"]), ("check valve", [])])
def test_goes_on_after_a_rebuild_without_moving_to_another_entry(tab, server, example_rows, dropped, current):
    tab.find("check valve")
    before = tab.page.inner_text("#progress")
    build([row for row in example_rows if dropped not in row["en"].lower()], server.path)
    tab.page.wait_for_selector(f"#progress:not(:text-is('{before}'))")
    tab.do()
    assert tab.page.locator(".row.current .name").all_inner_texts() == current
    tab.do("r")
    with Decisions(server.path) as decisions:
        assert [action.description for action in decisions.history()] == [f"Reject {term}" for term in current]


def test_reviews_a_project_of_one_language(example_rows, tmp_path, serve, open_tab):
    (text := tmp_path / "manual.txt").write_text("\n".join(row["en"] for row in example_rows), "utf-8")
    tab = open_tab(serve(build(text, tmp_path / "project", ["en"]).path).address)
    names = tab.names
    assert names[0].split()[0].lower() in tab.page.inner_text("#entry figure mark >> nth=0").lower()
    tab.do("1 l 0 f t w a r p =Acc Enter")
    assert (tab.reviewed, tab.names) == (2, names[:1])
    tab.do("s =ABC Enter ArrowRight f")
    assert "forbidden" in tab.page.inner_text("section[aria-label=Synonyms] .variant")
    tab.press("o =Term Tab =The_whole Enter")
    assert [line.split("\t")[0] for line in tab.downloaded().decode().splitlines()[1:]] == names[:1]
