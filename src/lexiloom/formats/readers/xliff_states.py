"""What XLIFF and its dialects say of a translation that is no evidence: rejected, or a match that nobody edited."""

from lexiloom.formats.xml import Element

PHRASE = "http://www.memsource.com/mxlf/2.0"
_MEMOQ = "MQXliff"
_TRADOS = "http://sdl.com/FileTypes/SdlXliff/1.0"
_UNCONFIRMED = ("new", "initial", "needs-")


def is_translatable(element: Element, default: bool = True) -> bool:
    mark = element.get("translate")
    return default if mark is None else mark != "no"


def is_draft(unit: Element, holder: Element, target: Element) -> bool:
    """`holder` has the source and the target: a `segment` in XLIFF 2, and the unit itself before."""
    own = target if holder is unit else holder
    if own.attrib and _has_draft_state(own, is_approved=unit.get("approved") == "yes"):
        return True
    if len(unit.attrib) < 2:
        return False
    if status := unit.get(f"{{{_MEMOQ}}}status", "").lower():
        is_fuzzy = status == "pretranslated" and _is_below(unit.get(f"{{{_MEMOQ}}}percent"), 100)
        return is_fuzzy or status in ("rejected", "assembledfromfragments")
    return (
        unit.get(f"{{{PHRASE}}}trans-origin") == "tm"
        and unit.get(f"{{{PHRASE}}}confirmed") in ("0", "false")
        and _is_below(unit.get(f"{{{PHRASE}}}score"), 1)
    )


def trados_drafts(unit: Element) -> set[str]:
    """Return the `mid` of each such segment. Once a match is edited, its origin is no longer the memory."""
    return {
        segment.get("id", "").replace(" ", "_x0020_")
        for segment in unit.iter(f"{{{_TRADOS}}}seg")
        if (level := segment.get("conf", "Draft")).startswith("Rejected")
        or (
            level in ("Draft", "Unspecified")
            and segment.get("origin") == "tm"
            and _is_below(segment.get("percent"), 100)
        )
    }


def _has_draft_state(element: Element, is_approved: bool) -> bool:
    state, detail = element.get("state", ""), (element.get("state-qualifier") or element.get("subState", "")).lower()
    if is_approved or state in ("final", "signed-off", "reviewed"):
        return False
    is_unconfirmed = not state or state.startswith(_UNCONFIRMED)
    return state == "needs-translation" or "rejected" in state + detail or (is_unconfirmed and "fuzzy" in detail)


def _is_below(number: str | None, full: float) -> bool:
    try:
        return 0 < float(number or 0) < full
    except ValueError:
        return False
