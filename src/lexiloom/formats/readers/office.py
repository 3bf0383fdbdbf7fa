"""What the zipped documents of Word, PowerPoint and LibreOffice share."""

import zipfile
from collections.abc import Iterator
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.xml import Element, Parser, local_name
from lexiloom.formats.xml_pieces import cut_pieces
from lexiloom.formats.zips import ZIP_ERRORS


def read_part(path: Path, archive: zipfile.ZipFile, name: str, root: str) -> Iterator[Element]:
    """Yield a tree that holds the element `root`. Parts state their own encoding, so the user's does not apply."""
    try:
        data = archive.read(name)
    except (KeyError, *ZIP_ERRORS) as error:
        raise LexiloomError(f"{path} is damaged ({error}): save it again") from None
    parser = Parser(path, [root])
    for piece in cut_pieces(path, [data], [root], None):
        for block in parser.parse(piece):
            yield block.root


def attribute(element: Element, name: str) -> str:
    """Return an attribute that is in the element's own namespace."""
    return element.get(str(element.tag).removesuffix(local_name(element)) + name, "")
