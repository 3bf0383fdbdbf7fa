"""The resources of .NET."""

from collections.abc import Iterator

from lexiloom.formats.readers.keyed.strings import KeyedString
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.xml import stream_units


def read(reading: Reading) -> Iterator[KeyedString]:
    for line, unit in stream_units(reading.path, ["data"], reading.encoding, reading.broken):
        name = unit.get("name", "")
        is_text = unit.get("type", "System.String").startswith("System.String") and not unit.get("mimetype")
        if is_text and not name.startswith(">>"):  # those are the forms designer's own
            yield KeyedString(line, name, unit.findtext("value", ""))
