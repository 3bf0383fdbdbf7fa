"""Android's string resources."""

import re
from collections.abc import Iterator

from lexiloom.formats.readers.keyed.strings import KeyedString, item_key, unescape
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.xml import Element, stream_units

_LOCALE = "{http://schemas.android.com/tools}locale"
_REFERENCE = re.compile(r"\s*[@?][\w.:+*]+/[\w.]+\s*")
_QUOTE = re.compile(r'(\\.)|"', re.DOTALL)


def read(reading: Reading) -> Iterator[KeyedString]:
    for line, unit in stream_units(
        reading.path, ["string-array", "plurals", "string"], reading.encoding, reading.broken
    ):
        root = next(unit.iterancestors("resources"), unit)
        if "false" in (unit.get("translatable"), root.get("translatable")):
            continue
        name = ".".join(filter(None, (unit.get("name"), unit.get("product", "").removeprefix("default"))))
        items = [unit] if unit.tag == "string" else list(unit.iterchildren("item"))
        for number, item in enumerate(items, 1):
            quantity = item.get("quantity")
            key = name if item is unit else f"{name}.{quantity}" if quantity else item_key(name, number, len(items))
            yield KeyedString(
                line + (item.sourceline or 0) - (unit.sourceline or 0), key, _text(item), root.get(_LOCALE, "")
            )


def _text(item: Element) -> str:
    for gap in item.iter("br", "li", "p"):
        gap.tail = f" {gap.tail or ''}"
    text = "".join(item.itertext())
    return "" if _REFERENCE.fullmatch(text) else unescape(_QUOTE.sub(r"\1", text))
