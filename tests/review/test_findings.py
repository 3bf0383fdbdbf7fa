"""What was found, in a real browser."""

import pytest

from lexiloom.project.building import build

FRAMES = [
    ("The operator reads the {} every morning.", "Der Bediener liest die {} jeden Morgen."),
    ("The {} is in the housing.", "Die {} ist im Gehäuse."),
    ("Replace the {} after two years.", "Ersetzen Sie die {} nach zwei Jahren."),
    ("The {} must be dry.", "Die {} muss trocken sein."),
]


@pytest.fixture
def example_copy(example_rows, tmp_path):
    terms = {"handbook": "Anleitung", "guidebook": "Anleitung", "pumpctl": "pumpctl"}
    rows = [{"en": en.format(a), "de": de.format(b)} for a, b in terms.items() for en, de in FRAMES]
    rows.append({"en": "Keep the handbook.", "de": "Behalten Sie die Anleitung."})
    return build([*example_rows, *rows], tmp_path / "project", ["en", "de"])


def test_one_key_merges_a_proposed_synonym_and_names_have_their_own_list(tab, stored):
    tab.do("Shift+S")
    tab.open("handbook")
    assert tab.page.locator(".grammar").all_inner_texts() == ["feminine"]
    assert "Context (found)" in tab.page.inner_text("#entry")
    tab.do("m")
    assert tab.notice == "Saved: Merge guidebook into handbook"
    assert [term.text for term in stored("guidebook").terms["en"]] == ["handbook", "guidebook"]
    assert not tab.page.locator(".proposals").count()

    tab.click("Names")
    assert "handbook" not in tab.names
    tab.open("pumpctl")
    assert tab.page.inner_text(".chip.proposed") == "proposed: not to be translated"
    assert not stored("pumpctl").untranslatable
    tab.do("i")
    assert stored("pumpctl").untranslatable
