"""Characters that office documents set in the Symbol font, where `m` is drawn as μ."""

_PRIVATE = 0xF000
"""Office adds this to the codes of such fonts."""
_RUNS = {
    0x20: " !∀#∃%&∋()∗+,−./0123456789:;<=>?",
    0x40: "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
    0x60: "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…",
    0xC0: "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓",
    0xE0: "◊⟨®©™∑",
    0xF1: "⟩∫",
}
_SYMBOLS = {
    offset + first + step: character
    for first, run in _RUNS.items()
    for step, character in enumerate(run)
    for offset in (0, _PRIVATE)
}
PRIVATE_SYMBOLS = {code: character for code, character in _SYMBOLS.items() if code > _PRIVATE}
_PICTURES = dict.fromkeys((offset + code for code in range(0x21, 0x100) for offset in (0, _PRIVATE)), "□")
"""Ticks, arrows and boxes. They are no letters, but they leave a trace."""


def is_symbolic(font: str) -> bool:
    return font.lower().startswith(("symbol", "wingdings", "webdings"))


def as_drawn(text: str, font: str) -> str:
    if not is_symbolic(font):
        return text
    return text.translate(_SYMBOLS if font.lower().startswith("symbol") else _PICTURES)
