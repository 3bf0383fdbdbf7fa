"""Job, Check, Look up and Classes, in a browser against the real server."""

import pytest

from lexiloom import Decisions, Editor, build

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=60_000)

MANUAL = """Fit a vibration damper under the pump. The vibration damper protects the impeller.
Replace worn vibration dampers, and open the check valve by hand. Clean the impeller.
The 😀 <b>sign</b> on the purge cock is green. Open the purge cock. Close the purge cock."""
DELIVERY = """en\tde
Open the check valve.\tÖffnen Sie den Rückflussverhinderer.
The check valve is closed.\tDie Klappe ist geschlossen.
Clean the impeller.\tReinigen Sie das Laufrad.
Replace the impeller.\tErsetzen Sie den Rotor.
"""


@pytest.fixture
def write(tmp_path):
    return lambda name, text: (path := tmp_path / name).write_text(text, encoding="utf-8") and path


def select_words(tab, selector, words):
    """Drag the mouse across some words."""
    boxes = """(holder, words) => {
      const node = [...holder.childNodes].find(({ data }) => data?.includes(words));
      const range = new Range();
      range.setStart(node, node.data.indexOf(words));
      range.setEnd(node, node.data.indexOf(words) + words.length);
      return [...range.getClientRects()].map((box) => [box.left + 1, box.right - 1, box.top + box.height / 2]);
    }"""
    found = tab.page.locator(selector, has_text=words).evaluate(boxes, words)
    tab.page.mouse.move(*found[0][::2])
    tab.page.mouse.down()
    tab.page.mouse.move(*found[-1][1:], steps=3)
    tab.page.mouse.up()


def test_a_job_is_settled_by_keyboard_and_mouse_and_downloaded(tab, write, history):
    page, card = tab.page, tab.page.get_by_role("region", name="Term", exact=True)
    tab.show("Job")
    tab.drop(write("manual.txt", MANUAL))
    expect(page.locator(".document mark.new", has_text="purge cock")).to_have_text(["purge cock"] * 3)
    tab.sees("<b>")
    tab.check_access()

    page.locator(".document mark", has_text="vibration dampers").click()
    expect(card).to_contain_text("3 of 3")
    tab.do("Enter =Dämfer Enter")
    expect(page.locator(".document mark.approved")).to_have_count(3)
    tab.do("Control+z")
    expect(card.locator("h3")).to_have_text("vibration damper")
    expect(page.locator(".document mark.approved")).to_have_count(0)
    tab.do("=Dämpfer Enter Escape / =purge_c Enter r")
    expect(page.locator("#job-terms b.rejected")).to_have_text("purge cock")

    page.locator(".document mark", has_text="check valve").click()
    card.get_by_role("button", name="Rückflussverhinderer").click()
    page.locator("#job-approve").click()
    select_words(tab, ".sentence", "by hand")
    tab.click("Add “by hand” as a term")
    tab.do("=von_Hand Enter")
    expect(page.locator(".document mark.current")).to_have_text("by hand")
    assert history() == [
        "Add vibration damper: Dämpfer (de) preferred",
        "Reject purge cock",
        "Accept check valve: Rückflussverhinderer (de) preferred",
        "Add by hand: von Hand (de) preferred",
    ]

    tab.click("Look it up")
    tab.sees("von Hand")
    page.go_back()
    expect(card.locator("h3")).to_have_text("by hand")
    page.reload()
    expect(card.locator("h3")).to_have_text("by hand")
    tab.click("Download the glossary")
    page.get_by_label("OmegaT").check()
    page.get_by_label("Only the approved terms").check()
    tab.click("Download")
    pairs = [line.split("\t")[:2] for line in tab.downloaded().decode().splitlines() if "\t" in line]
    assert sorted(pairs) == [
        ["by hand", "von Hand"],
        ["check valve", "Rückflussverhinderer"],
        ["vibration damper", "Dämpfer"],
    ]


def test_of_a_long_document_only_what_is_near_the_screen_is_drawn(tab, write):
    lines = [f"Step {number} is to clean the impeller." for number in range(1500)]
    tab.show("Job")
    tab.drop(write("long.txt", "\n\n".join([*lines, "Now open the check valve. Then close the check valve."])))
    tab.page.locator("#job-search").fill("check valve")
    expect(tab.page.locator("mark.here")).to_have_text("check valve")
    expect(tab.page.locator("mark.here")).to_be_in_viewport()
    assert tab.page.locator(".sentence").count() < 400


def test_findings_are_gone_through_and_variants_allowed(tab, write, verdicts, example_copy):
    page, score = tab.page, tab.page.locator(".scores strong")
    with Decisions(example_copy.path) as decisions:
        Editor(example_copy.extracted(), decisions).accept(["check valve", "impeller"])
    tab.show("Check")
    tab.drop(write("delivery.tsv", DELIVERY))
    expect(score).to_have_text("25.0%")
    expect(page.locator("#check-terms b")).to_have_text(["check valve", "impeller"])
    tab.check_access()

    page.get_by_role("button", name="Allow Rückflussverhinderer").click()
    expect(score).to_have_text("50.0%")
    assert tab.notice == "Saved: check valve: Rückflussverhinderer (de) allowed"
    expect(page.locator(".pair")).to_have_count(1)
    select_words(tab, ".translation", "Klappe")
    expect(page.get_by_label("Variant to allow")).to_have_value("Klappe")
    tab.click("Allow")
    tab.sees("no findings any more")
    tab.do("ArrowDown Enter =Rotor Enter")
    expect(score).to_have_text("100.0%")
    tab.do("u")
    expect(score).to_have_text("75.0%")
    assert verdicts("impeller", "de") == [("Laufrad", "accepted")]

    page.wait_for_url("**term=impeller**")
    page.reload()
    expect(page.locator("#check-findings h3")).to_have_text("impeller should be Laufrad")
    tab.click("Download the report")
    report = tab.downloaded().decode()
    assert "75.0%" in report
    assert "Ersetzen Sie den Rotor." in report


def test_a_check_asks_for_the_missing_source_and_needs_nothing_accepted(tab, write, example_rows):
    rows = example_rows[:120]
    target = "\n".join(row["de"] for row in rows).replace("Pumpe", "Maschine").replace("Laufrad", "Rad")
    tab.show("Check")
    tab.drop(write("manual.de", target))
    tab.sees("Drop what belongs with manual.de")
    assert "uploads" not in tab.page.inner_text("#screen")
    tab.drop(write("manual.en", "\n".join(row["en"] for row in rows)))
    tab.sees("Nothing is accepted yet")
    terms = tab.page.locator("#check-terms b").all_inner_texts()
    tab.page.get_by_label("Variant to allow").fill("Maschine")
    tab.do("Enter")
    expect(tab.page.get_by_label("Also ask for trusted")).to_be_checked()
    tab.page.wait_for_url("**trusted=1**")
    tab.page.reload()
    expect(tab.page.locator("#check-terms b", has_text=terms[1])).to_be_visible()


def test_a_phrase_is_looked_up_in_either_language(tab, verdicts):
    page, heading = tab.page, tab.page.locator(".lookup h3").first
    tab.show("Look up")
    tab.do("=check_valves Enter")
    expect(page.locator(".shares li").first).to_contain_text("67%")
    expect(page.locator(".pair")).to_have_count(9)
    tab.check_access()
    page.locator(".shares").get_by_text("Rückflussverhinderer").click()
    expect(page.locator(".pair [lang=de] mark")).to_contain_text(["Rückflussverhinderer"] * 3)
    tab.click("Accept Rückflussverhinderer")
    tab.click("Allow Rückschlagventil")
    expect(page.locator(".shares .chip")).to_have_text(["allowed", "preferred"])
    assert verdicts("check valve", "fr") == []

    tab.do("/ =laufrads Enter")
    expect(heading).to_have_text("Laufrad")
    expect(page.locator(".shares bdi").first).to_have_text("impeller")
    tab.do("=xyzzy Enter")
    tab.sees("The memory does not have")
    page.go_back()
    expect(heading).to_have_text("Laufrad")
    page.reload()
    expect(page.get_by_label("Word or phrase")).to_have_value("laufrads")

    tab.do("=pump Enter")
    expect(page.locator(".pair")).to_have_count(40)
    page.locator(".pair").last.scroll_into_view_if_needed()
    expect(page.locator(".pair").nth(40)).to_be_attached()


def test_a_class_is_discovered_shaped_and_removed(tab, example_copy):
    def stored(kind):
        with Decisions(example_copy.path) as decisions:
            return {name: [text for code, text in own if code == "en"] for name, own in kind(decisions).items()}

    page = tab.page
    tab.show("Classes")
    tab.click("See what this text has")
    page.locator(".discovered button").first.click()
    page.get_by_label("Name of the class").fill("mine")
    seeds = page.locator(".seeds li bdi").all_inner_texts()
    assert stored(Decisions.seeds) == {}
    tab.click("Grow")
    expect(page.locator(".member .amount").first).to_contain_text("%")
    assert stored(Decisions.seeds) == {"mine": seeds}
    tab.check_access()

    member = page.locator(".member").first.get_attribute("aria-label")
    tab.click(f"Take out {member}")
    tab.click(f"Drop {seeds[0]}")
    tab.do("=impeler Enter")
    tab.sees("The seeds are saved when you grow")
    page.wait_for_url("**impeler**")
    page.reload()
    tab.click("Grow again")
    tab.sees("The memory lacks “impeler”")
    assert stored(Decisions.seeds) == {"mine": [*seeds[1:], "impeler"]}
    assert member not in stored(Decisions.members)["mine"]

    tab.click("Remove the class")
    tab.sees("No classes yet")
    tab.click("Undo")
    tab.sees("1 term taken out")


def test_a_project_of_one_language(serve_here, open_tab, write, example_rows, tmp_path):
    project = build(write("text.txt", "\n\n".join(row["en"] for row in example_rows)), tmp_path / "alone", ["en"])
    tab = open_tab(serve_here(project.path).address)
    tab.show("Look up")
    tab.do("=wear_rings Enter")
    expect(tab.page.locator(".pair p").first).to_contain_text("wear ring")
    tab.show("Check")
    tab.sees("This project has no translations")
    tab.show("Job")
    tab.drop(write("manual.txt", MANUAL))
    expect(tab.page.locator("mark.memory", has_text="impeller")).to_have_count(2)
    tab.do("a")
    expect(tab.page.locator(".document mark.approved")).to_have_count(3)


def test_a_job_in_an_older_encoding_is_read_and_laid_out_after_another_screen(tab, tmp_path):
    (tmp_path / "old.txt").write_text("Keep the impeller below 40 °C. Clean the impeller.", "cp1252")
    tab.show("Overview")
    tab.show("Job")
    tab.drop(tmp_path / "old.txt")
    tab.page.get_by_role("button", name="Western European °C").click()
    expect(tab.page.locator(".document")).to_contain_text("below 40 °C")
    expect(tab.page.locator(".document mark.memory").first).to_have_css("display", "inline")


def test_a_translation_is_paired_with_its_source_on_the_page(tab, example_rows, write, tmp_path):
    rows = example_rows[:40]
    german = " ".join(row["de"].replace("Laufrad", "Rotor") for row in rows)
    (tmp_path / "Handbuch.txt").write_text(german.replace(". ", ".\n", 5), "cp1252", errors="replace")
    tab.show("Check")
    tab.drop(tmp_path / "Handbuch.txt")
    tab.page.get_by_role("button", name="Western European überträgt").click()
    tab.sees("This file has no counterpart")
    tab.drop(write("Manual.txt", "\n".join(row["en"] for row in rows)))
    tab.click("Pair them")
    tab.check_access()
    tab.click("Check the translation")
    expect(tab.page.locator("#check-terms")).to_contain_text("impeller")


def test_uneven_lines_are_aligned_and_the_check_says_what_it_left_out(tab, example_rows, write):
    tab.show("Check")
    sizes = {"en": 204, "de": 201}
    tab.drop(*(write(f"text.{tag}", "\n".join(row[tag] for row in example_rows[200:][:n])) for tag, n in sizes.items()))
    tab.click("Align them sentence by sentence")
    tab.click("Check the translation")
    expect(tab.page.locator("details.notes")).to_contain_text("no sure translation was found")
