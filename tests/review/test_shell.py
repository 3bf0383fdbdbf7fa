"""What every screen shares: the rail, the address, uploads and tasks."""

from lexiloom.review.calls.registry import CLASSES, OWNERS


def test_no_two_screens_name_a_call_alike():
    assert len(OWNERS) == sum(not name.startswith("_") for owner in CLASSES for name in vars(owner))


def test_screens_come_back_after_a_reload_and_back(tab, example_tmx):
    tab.find("impeller")
    tab.check_access()
    tab.show("Projects")
    tab.drop(example_tmx)
    tab.sees("example.tmx")
    tab.page.reload()
    tab.sees("example.tmx")
    tab.check_access()
    tab.page.go_back()
    tab.page.go_back()
    tab.page.wait_for_selector(".row.current")
    assert tab.current == "impeller"
