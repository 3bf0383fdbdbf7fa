"""Java's resource bundles."""

from collections.abc import Iterator

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.decoding import read_text
from lexiloom.formats.readers.keyed.strings import KeyedString
from lexiloom.formats.readers.reading import Reading


def read(reading: Reading) -> Iterator[KeyedString]:
    import javaproperties

    line = 1
    try:
        for element in javaproperties.parse(read_text(reading.path, reading.encoding)):
            if isinstance(element, javaproperties.KeyValue):
                yield KeyedString(line, element.key, element.value.replace("''", "'"))  # as MessageFormat shows it
            line += element.source.count("\n")
    except javaproperties.InvalidUEscapeError as error:
        raise LexiloomError(f"{reading.path}, line {line}: {error}: write a backslash twice") from None
