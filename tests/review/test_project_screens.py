"""Start, Overview and Glossaries, in a browser against the real server."""

import io
import shutil

import openpyxl
import pytest

from lexiloom import Project, build
from lexiloom.project.browsing.browser import Browser
from lexiloom.review.recent import Recent

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=120_000)


@pytest.fixture
def start(serve_here, open_tab):
    return open_tab(serve_here(None).address)


def reach(tab, name):
    """Go to a button with the Tab key alone, and press it."""
    button = tab.button(name)
    expect(button).to_be_enabled()
    for _ in range(80):
        if button.evaluate("(button) => button === document.activeElement"):
            return tab.do("Enter")
        tab.press("Tab")
    pytest.fail(f"the keyboard does not reach {name}")


def wait_for_overview(tab, text):
    expect(tab.page.locator("#screen .page > header")).to_contain_text(text)
    tab.sees("What to do next")


def test_the_example_is_built_and_spot_checked_by_keyboard(start, tmp_path):
    tab, page = start, start.page
    tab.check_access()
    reach(tab, "Try the example")
    wait_for_overview(tab, "from 404 segments, in English, German, and French")
    tab.check_access()
    trusted = int(page.get_by_role("row", name="German").get_by_role("button", name="trusted").inner_text())
    reach(tab, "Spot check German")
    wrong = page.locator(".sample .pair p").all_inner_texts()[:2]
    page.get_by_role("checkbox").first.press("Space")
    page.reload()
    tab.sees("1 of 20 marked as wrong")
    tab.check_access()
    reach(tab, f"Accept the other {trusted - 1}")
    expect(tab.button(f"German: {trusted - 1} accepted")).to_be_visible()
    with Browser(tmp_path / "documents" / "Lexiloom" / "Pumps (example)") as browser, browser.current() as edition:
        assert {term.text: term.status for term in edition.editor().entry(wrong[0]).terms["de"]}[wrong[1]] == "rejected"
    tab.click("Undo")
    expect(tab.button(f"German: {trusted - 1} accepted")).to_be_hidden()


def test_what_files_leave_open_is_settled_and_built(start, example_rows, tmp_path):
    tab, page = start, start.page
    table = "".join(f'{number};"{row["en"]}";"{row["de"]}"\n' for number, row in enumerate(example_rows[:300]))
    (tmp_path / "old.csv").write_text(table, "cp1252", errors="replace")
    for name, language in ("Guide", "en"), ("Anleitung", "de"):
        (tmp_path / f"{name}.txt").write_text("\n".join(row[language] for row in example_rows[300:]), "utf-8")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\r\n")
    tab.drop(tmp_path / "photo.png")
    tab.sees("There are no translations among these files")
    tab.drop(*(tmp_path / name for name in ("old.csv", "Guide.txt", "Anleitung.txt")))
    expect(page.get_by_label("Original of Anleitung.txt")).to_have_value("Guide.txt")
    expect(tab.button("Build the termbase")).to_be_disabled()
    tab.sees("Western European")
    tab.check_access()
    page.get_by_role("button", name="Western European überträgt").click()
    expect(page.get_by_label("Column 3")).to_have_value("de")
    tab.check_access()
    tab.click("Use these columns")
    tab.click("Pair them")
    page.get_by_label("Name", exact=True).fill("Pumps/2")
    tab.click("Change")
    expect(page.get_by_label("Folder", exact=True)).not_to_have_value("")
    (tmp_path / "client").mkdir()
    page.get_by_label("Folder", exact=True).fill(str(tmp_path / "client"))
    tab.click("Save it here")
    expect(page.locator(".plan .place")).to_contain_text(str(tmp_path / "client"))
    page.reload()
    tab.sees("300 segments")
    tab.button("Build the termbase").dblclick()
    wait_for_overview(tab, "from 404 segments, in English and German")
    assert [path.name for path in (tmp_path / "client").iterdir()] == ["Pumps_2"]


def test_choosing_another_source_does_not_swap_the_columns(start, example_rows, tmp_path):
    (tmp_path / "bare.tsv").write_text("".join(f"{row['de']}\t{row['en']}\n" for row in example_rows), "utf-8")
    start.drop(tmp_path / "bare.tsv")
    start.click("Name the languages yourself")
    start.page.get_by_label("Language 1").select_option("de")
    start.page.get_by_label("Language 2").select_option("en")
    start.click("Read with these")
    start.page.get_by_label("Source language").select_option("en")
    start.sees("Confirm the languages of bare.tsv")
    start.click("Columns")
    start.click("Use these columns")
    start.click("Build the termbase")
    wait_for_overview(start, "in English and German")
    first = next(iter(Project(tmp_path / "documents" / "Lexiloom" / "bare").memory))
    assert first.texts["en"] == example_rows[0]["en"]


def test_a_build_that_fails_says_why_and_keeps_the_files(start, tmp_path):
    (tmp_path / "short.tsv").write_text("en\tar\nOpen the valve\tافتح الصمام\n", "utf-8")
    start.drop(tmp_path / "short.tsv")
    expect(start.page.get_by_role("cell", name="افتح الصمام")).to_have_attribute("dir", "rtl")
    start.click("Build the termbase")
    expect(start.page.get_by_role("alert")).to_contain_text("Give more text.")
    assert not any((tmp_path / "documents" / "Lexiloom").iterdir())
    start.click("Back to the files")
    start.sees("short.tsv")


def test_files_are_added_after_a_cancelled_try(tab, example_copy, example_rows, tmp_path, monkeypatch):
    def contents():
        own = [path for path in example_copy.path.rglob("*") if not path.name.startswith(("decisions", "."))]
        return {path: path.is_file() and path.read_bytes() for path in own if path.stem != "termbase"}

    slipped = [(one["en"], other["de"]) for one, other in zip(example_rows[5:45:9], example_rows[90::40], strict=False)]
    lines = ["en\tde", *("\t".join(pair) for pair in slipped)]
    (tmp_path / "more.tsv").write_text("\n".join(lines), "utf-8")
    tab.show("Overview")
    tab.drop(tmp_path / "more.tsv")
    before = contents()
    # The build stops for good just before it would take effect.
    (tmp_path / "sitecustomize.py").write_text(
        "import pathlib, threading, lexiloom.project.manifest as manifest\n"
        "held = pathlib.Path(__file__).with_name('held')\n"
        "manifest.Manifest.write = lambda *_: (held.touch(), threading.Event().wait())"
    )
    with monkeypatch.context() as patch:
        patch.syspath_prepend(tmp_path)
        tab.click("Add and build again")
        while not (tmp_path / "held").exists():
            expect(tab.page.get_by_role("progressbar", name="Building")).to_be_visible()
    tab.page.reload()
    tab.sees("Building the termbase")
    tab.check_access()
    tab.click("Cancel")
    expect(tab.page.locator("#notice")).to_contain_text("Nothing was changed")
    assert contents() == before

    tab.click("Add and build again")
    wait_for_overview(tab, "from 409 segments")
    tab.click("Show these segments")
    expect(tab.page.locator(".suspects")).to_contain_text("more.tsv, line")
    tab.check_access()
    tab.click("Download for Excel")
    listed = openpyxl.load_workbook(io.BytesIO(tab.downloaded())).active
    assert listed.max_row - 1 == tab.page.locator(".suspects tbody tr").count()


def test_a_damaged_project_is_opened_from_its_folder_and_mended(start, example_copy):
    shutil.rmtree(example_copy.path / "derived")
    start.click("Open a project…")
    field = start.page.get_by_label("Folder", exact=True)
    expect(field).not_to_have_value("")
    field.fill(str(example_copy.path.parent))
    field.press("Enter")
    start.page.get_by_role("button", name="copy project").click()
    start.sees("The project did not open")
    start.click("Read the files again")
    wait_for_overview(start, "from 404 segments")


def test_an_import_is_shown_before_it_is_saved(tab, tmp_path, history, verdicts):
    rows = "Nr;Alt;Neu;Status\n1;check valve;Rückflussverhinderer;approved\n2;impeller;Rotor;forbidden\n"
    (tmp_path / "client.csv").write_text(rows, "cp1252")
    tab.find("check valve")
    tab.do("a")
    tab.show("Glossaries")
    tab.drop(tmp_path / "client.csv")
    tab.page.get_by_role("button", name="Western European Rück").click()
    tab.page.get_by_label("Column 2").select_option("en")
    tab.page.get_by_label("Column 3").select_option("de")
    tab.click("Use these columns")
    tab.page.reload()
    expect(tab.page.get_by_role("row", name="impeller German Rotor")).to_contain_text("forbidden")
    tab.sees("1 of your decisions would give way")
    tab.check_access()
    assert len(history()) == 1
    reach(tab, "Import")
    tab.sees("Drop a glossary here")
    assert verdicts("check valve", "de")[0] == ("Rückflussverhinderer", "accepted")
    assert verdicts("impeller", "de") == [("Rotor", "forbidden")]
    assert len(history()) == 2


def test_each_tool_gets_its_file(tab):
    tab.show("Glossaries")
    tab.check_access()
    for button, sign in [
        *((f"Download for {tool}", "<term>Laufrad</term>") for tool in ("Trados", "memoQ", "Phrase")),
        ("Download German for OmegaT", "impeller\tLaufrad"),
        ("Download French for DeepL", "pumping station,station de pompage"),
    ]:
        tab.click(button)
        assert sign in tab.downloaded().decode()
    tab.click("Download for Excel")
    sheet = openpyxl.load_workbook(io.BytesIO(tab.downloaded())).active
    assert any({"impeller", "Laufrad", "roue"} <= set(row) for row in sheet.values)


def test_two_projects_are_joined_through_their_shared_language(example_tmx, serve_here, open_tab, tmp_path):
    Recent().note(build(example_tmx, tmp_path / "French", "en,fr").path)
    tab = open_tab(serve_here(build(example_tmx, tmp_path / "German", "en,de").path).address)
    tab.show("Glossaries")
    tab.click("Make the glossary")
    expect(tab.page.get_by_role("row", name="Laufrad roue impeller")).to_be_visible()
    tab.check_access()
    tab.click("Download as TBX")
    assert "<term>roue</term>" in tab.downloaded().decode()
