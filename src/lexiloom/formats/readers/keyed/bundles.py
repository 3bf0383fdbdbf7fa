"""Which files of keyed strings belong together, going by each platform's way of naming them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from lexiloom.formats.pairing import BLANK, name_files
from lexiloom.formats.unpacking import plain_name
from lexiloom.lang.codes import normalise

Bundle = dict[Path, str]
"""The language that each file's path names. The file that the others fall back on has none."""
_ANDROID = re.compile(r"values(?:-(?!car\b|hdr\b)([a-z]{2,3})(?:-r([A-Z]{2}))?|-b\+([\w+]+))?")
_GAP = re.compile(rf"[._-]{BLANK}|{BLANK}[._-](?=.*\.)|/{BLANK}(?=/)")


def find_bundles(paths: Sequence[Path], wanted: Sequence[str]) -> tuple[list[Bundle], list[Path]]:
    """Return the bundles that have a language in some path, and the other files."""
    bundles: dict[str, Bundle] = defaultdict(dict)
    others = []
    for path in paths:
        folder = path.absolute().parent
        if (language := _language_of_folder(folder.name)) is not None:
            bundles[f"{folder.parent}/{BLANK}/{plain_name(path)}"][path] = language
        elif not folder.name.startswith("values-"):  # those are for the night, for tablets and so on
            others.append(path)
    namings = name_files(others, wanted)
    spelt = {"/".join([*path.absolute().parent.parts, plain_name(path)]).casefold(): path for path in others}
    bases = {pattern: spelt.get(_GAP.sub("", pattern)) for pattern, _, _ in namings.values()}
    fallbacks = set(bases.values())  # `hr/labels.resx` is not in Croatian if there is `hr/labels.de.resx`
    for path, (pattern, language, _) in namings.items():
        if path not in fallbacks:
            bundles[pattern][path] = language
            if base := bases[pattern]:
                bundles[pattern][base] = ""
    found = [bundle for bundle in bundles.values() if any(bundle.values())]
    taken = {path for bundle in found for path in bundle}
    return found, [path for path in paths if path not in taken]


def _language_of_folder(name: str) -> str | None:
    """Read `values-pt-rBR`, `values-b+sr+Latn` and `de.lproj`."""
    if android := _ANDROID.fullmatch(name):
        code = "-".join(filter(None, android.groups())).replace("+", "-")
        return code and normalise(code)
    if name.endswith(".lproj"):
        return "" if name == "Base.lproj" else normalise(name.removesuffix(".lproj"))
    return None
