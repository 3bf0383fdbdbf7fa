"""Which files belong together, going by the language codes in their names and folders."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lexiloom.formats.unpacking import plain_name, plain_suffix
from lexiloom.lang.codes import answering, base_language, normalise, recognise

_WORD = re.compile(r"(?<![^\W_])[^\W\d_]{2,}(?![^\W\d_])")
_DETAIL = re.compile(r"(?:[-_][a-z]{4})?(?:[-_](?:[a-z]{2}|419))?(?:@[a-z]+)?(?![^\W_])", re.IGNORECASE)
# Language codes, but in a path they are nearly always months, words or formats.
_UNLIKELY = {"asm", "bak", "cat", "her", "in", "mac", "mar", "may", "mo", "per", "run", "sh", "sun", "ts"}
_CODE_BEFORE = re.compile(r"(?<![^\W_])([a-z]{2})[-_]$")
_ROLES = {"source": 0, "original": 0, "target": 1, "translation": 1, "translated": 1}
BLANK = "\0"


class Naming(NamedTuple):
    """One way to read a path: as a `pattern` that is the same for all translations, filled with a `language`."""

    pattern: str
    language: str
    is_clear: bool
    """The code ends the name or is a folder close by, so it counts even if no other file has the pattern."""


def name_files(paths: Sequence[Path], wanted: Sequence[str]) -> dict[Path, Naming]:
    """Return each path's best naming, if it has any: the one whose pattern comes in the most languages."""
    namings = {path: list(_namings(path, wanted)) for path in paths}
    languages = defaultdict(set)
    files: Counter[str] = Counter()
    for options in namings.values():
        files.update({naming.language for naming in options})
        for naming in options:
            languages[naming.pattern].add(naming.language)

    def merit(naming: Naming) -> tuple[int, ...]:
        group = languages[naming.pattern]
        is_wanted = answering(naming.language, wanted) is not None
        if len(group) == 1:
            return 0, 1, is_wanted, naming.is_clear, len(naming.language)
        return sum(answering(tag, wanted) is not None for tag in group), len(group), sum(files[tag] for tag in group)

    best = {path: max(options, key=merit) for path, options in namings.items() if options}
    return {
        path: naming
        for path, naming in best.items()
        if naming.is_clear or len(languages[naming.pattern]) > 1 or answering(naming.language, wanted)
    }


def languages_by_role(paths: Sequence[Path], wanted: Sequence[str]) -> list[dict[Path, str]]:
    """Return groups of translations in which some paths name no language, with the one of `wanted` that each has.

    `Manual.docx` is the original of `Manual_de.docx`, and `Source/a.docx` that of `Target/a.docx`.
    """
    namings = name_files(paths, wanted)
    by_title = defaultdict(list)
    for path in paths:
        by_title[_title(path, namings.get(path))].append(path)
    groups = []
    for files in by_title.values():
        named = {path: namings[path].language for path in files if path in namings}
        unnamed = [path for path in files if path not in named]
        missing = [tag for tag in wanted if tag not in {answering(other, wanted) for other in named.values()}]
        is_settled = 0 < len(missing) < len(wanted) and (len(missing) == 1 or missing[0] == wanted[0])
        if len(unnamed) == 1 and is_settled and len(set(named.values())) == len(named):
            groups.append({unnamed[0]: missing[0], **named})
        elif not named and len(wanted) == 2 and sorted(map(_role, unnamed)) == [0, 1]:
            groups.append({path: wanted[_role(path)] for path in unnamed})
    return groups


def _title(path: Path, naming: Naming | None) -> tuple[str, ...]:
    """Return what a document's path shares with those of its translations: all but languages, roles and the suffix."""
    plain = "/".join([*path.absolute().parent.parts, plain_name(path)]).casefold()
    pattern = (naming.pattern if naming else plain).removesuffix(plain_suffix(path))
    parts = (" ".join(word for word in _words(part) if word not in _ROLES) for part in pattern.split("/"))
    return tuple(filter(None, parts))


def _role(path: Path) -> int:
    """Return 0 for a source and 1 for a target, by the last such word in the path, or else -1."""
    return next((_ROLES[word] for word in reversed(_words(str(path).casefold())) if word in _ROLES), -1)


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name)


def language_of_suffix(path: Path, wanted: Sequence[str]) -> str | None:
    """Return `de` for `corpus.de` and `corpus.de.gz`."""
    return _language(Path(plain_name(path)).suffix[1:], wanted)


def _namings(path: Path, wanted: Sequence[str]) -> Iterator[Naming]:
    """Blank out a code in the name, a folder that is a code, or both. The suffix is first kept, then ignored."""
    folders = list(path.absolute().parent.parts)
    name = plain_name(path)
    if language := language_of_suffix(path, wanted):
        stem, suffixes, in_name = name, [""], [(name.rpartition(".")[0] + "." + BLANK, language, True)]
    else:
        stem, suffixes = Path(name).stem, [Path(name).suffix, ""]
        in_name = list(_codes_in(stem, wanted))
    in_folders = [
        ([*folders[:index], blanked, *folders[index + 1 :]], language, is_clear and len(folders) - index <= 2)
        for index in reversed(range(len(folders)))
        for blanked, language, is_clear in _codes_in(folders[index], wanted)
    ]
    if folders[-1] == "LC_MESSAGES" and (locale := normalise(folders[-2])):  # a language, however rare
        in_folders.insert(0, ([*folders[:-2], BLANK, folders[-1]], locale, True))
    ways = [(folders, *way) for way in in_name]
    for parts, language, is_clear in in_folders:
        ways += [
            (parts, blanked, max(language, other, key=len), is_clear)
            for blanked, other, _ in in_name
            if base_language(other) == base_language(language)
        ]
        if stem != name or not in_name:
            ways.append((parts, stem, language, is_clear and BLANK in parts))
    for suffix in suffixes:
        for parts, blanked, language, is_clear in ways:
            yield Naming("/".join([*parts, blanked + suffix]).casefold(), language, is_clear)


def _codes_in(name: str, wanted: Sequence[str]) -> Iterator[tuple[str, str, bool]]:
    """Yield `name` with a code blanked out, the language, and whether it ends the name. Later codes come first."""
    for word in reversed(list(_WORD.finditer(name))):
        if _is_region(name[: word.start()], word[0]):
            continue
        detail = _DETAIL.match(name, word.end())
        for end in sorted({word.end(), detail.end() if detail else word.end()}):
            if language := _language(name[word.start() : end], wanted):
                yield name[: word.start()] + BLANK + name[end:], language, end == len(name)


def _is_region(before: str, word: str) -> bool:
    """In pt-BR and fr_CA there is no Breton or Catalan."""
    code = _CODE_BEFORE.search(before)
    return bool(code and len(word) == 2 and (word.isupper() or word == code[1]) and _language(code[1], ()))


def _language(code: str, wanted: Sequence[str]) -> str | None:
    tag = normalise(code)
    return tag if tag in wanted or (recognise(code) and re.split("[-_]", code)[0].lower() not in _UNLIKELY) else None
