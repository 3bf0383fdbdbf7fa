"""From the files of one bundle to segments: a key's texts in all the languages."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import report as reasons
from lexiloom.formats.batches import Batch
from lexiloom.formats.readers.catalogues import is_in_default_source
from lexiloom.formats.readers.keyed.strings import KeyedString
from lexiloom.formats.readers.reading import Reading, read_each
from lexiloom.lang.codes import DEFAULT_SOURCE, base_language, normalise

KeyedReader = Callable[[Reading], Iterable[KeyedString]]
_Texts = dict[str, KeyedString]
_SETTING = re.compile(r"[\W\d_]*|[!-~]*[\d_/\\=:@][!-~]*|[!-~]+\.\w[!-~]*|[a-z]+(?:[A-Z-][a-z]*)+|true|false")
_ENOUGH_TO_TELL = 40
"""So many sentences in the usual source language show some of its telltale words."""


def join(readings: Sequence[Reading], read: KeyedReader, is_named: bool) -> Iterator[Batch]:
    """Files that the user did not name may be settings, which differ between `de` and `fr` without translating."""
    versions: dict[str, _Texts] = {}
    origins: dict[str, Reading] = {}
    for reading, strings in read_each(readings, lambda reading: list(read(reading)), min(2, len(readings))).items():
        stated = {name: normalise(name) or "" for name in {string.language for string in strings}}
        for string in strings:
            language = stated[string.language] if len(stated) > 1 else _own_language(reading, stated[string.language])
            origins.setdefault(language, reading)
            versions.setdefault(language, {})[string.key] = string
    first = readings[0]
    if "" not in versions and _keys_are_text(versions, first):
        origins[""] = next(iter(origins.values()))
        versions[""] = {key: own._replace(text=key) for texts in versions.values() for key, own in texts.items()}
    is_text = is_named or (len(versions) == 1 and _share_of_text(next(iter(versions.values())).values()) > 0.5)
    is_enough = len(versions) >= (1 if first.options.only_language else 2)
    if not is_enough or not (is_text or _translate_each_other(list(versions.values()))):
        if versions or is_named:
            first.skip(reasons.UNPAIRED if is_text else reasons.NO_TRANSLATIONS)
        return
    source = ""
    if unnamed := versions.pop("", None):
        source = _language_of_base(origins[""], unnamed, versions)
        versions[source] = unnamed | versions.get(source, {})
        origins.setdefault(source, origins[""])
    yield from _batches(versions, origins, source or _source_of(versions, origins))


def _own_language(reading: Reading, stated: str) -> str:
    """Trust the path where the file has kept its template's language, or says `pt` for `pt_BR`."""
    named = reading.named_language
    return named if named and stated in ("", DEFAULT_SOURCE, base_language(named)) else stated


def _keys_are_text(versions: Mapping[str, _Texts], reading: Reading) -> bool:
    """Some programs look a string up by its source text, and then need no file for that language."""
    keys = [key for texts in versions.values() for key in texts]
    lacks_source = (
        reading.other_wanted(versions) if reading.wanted else DEFAULT_SOURCE not in map(base_language, versions)
    )
    are_translated = any(key != string.text for texts in versions.values() for key, string in texts.items())
    return bool(lacks_source) and are_translated and _mostly_phrases(keys)


def _mostly_phrases(keys: Sequence[str]) -> bool:
    return 2 * sum(" " in key for key in keys) >= len(keys) and 10 * sum(map(_is_setting, keys)) <= len(keys)


def _is_setting(text: str) -> bool:
    return bool(_SETTING.fullmatch(text[:100]))


def _share_of_text(strings: Iterable[KeyedString]) -> float:
    are_settings = [_is_setting(string.text) for string in strings]
    return are_settings.count(False) / max(1, len(are_settings))


def _translate_each_other(versions: Sequence[_Texts]) -> bool:
    """Tell whether, in some file, a fair share of the texts are words that differ from those of the fullest file."""
    fullest = max(versions, key=len)
    for texts in versions:
        shared = [(own.text, fullest[key].text) for key, own in texts.items() if key in fullest and own.text]
        differing = [pair for pair in shared if pair[0] != pair[1]]
        words = sum(not any(map(_is_setting, pair)) for pair in differing)
        if 2 * words > len(differing) and 5 * words >= len(shared):
            return True
    return False


def _language_of_base(reading: Reading, texts: _Texts, others: Mapping[str, _Texts]) -> str:
    """Return the language of a file such as `values/strings.xml`, which every other falls back on."""
    sentences = [string.text for string in texts.values() if string.text.count(" ") > 2]
    if is_in_default_source(sentences):
        return DEFAULT_SOURCE
    spare = reading.other_wanted([*others, *reading.options.catalogue_languages])
    has_default = DEFAULT_SOURCE in map(base_language, others)
    may_be_default = not has_default and len(sentences) < _ENOUGH_TO_TELL
    if reading.key(DEFAULT_SOURCE) in spare or (may_be_default and not spare):
        return DEFAULT_SOURCE
    for language, own in others.items():
        if 2 * sum(key in texts and texts[key].text == string.text for key, string in own.items()) >= max(1, len(own)):
            return language
    if spare:
        reading.skip(reasons.ASSUMED_SOURCE, detail=spare[0])
    elif not reading.wanted:
        raise LexiloomError(
            f"{reading.path} does not name its language: give it first in -l, before {next(iter(others))}"
        )
    return spare[0] if spare else "und"  # which no language answers to


def _source_of(versions: Mapping[str, _Texts], origins: Mapping[str, Reading]) -> str:
    if len(set(origins.values())) == 1:
        return next(iter(versions))
    return max(versions, key=lambda language: (base_language(language) == DEFAULT_SOURCE, len(versions[language])))


def _batches(versions: Mapping[str, _Texts], origins: Mapping[str, Reading], source: str) -> Iterator[Batch]:
    """A segment cites the file of its first language."""
    languages = tuple(versions)
    plan = origins[source].plan(languages, source)
    chosen = tuple(languages[position] for _, position in plan)
    done: set[str] = set()
    if not chosen:
        origins[source].skip(reasons.UNTRANSLATED)
    for language in chosen:
        strings = [string for key, string in versions[language].items() if key not in done]
        done.update(versions[language])
        yield from origins[language].batches(
            ((chosen, source), [own.text if (own := versions[tag].get(key)) else "" for tag in chosen], line, key)
            for line, key, _, _ in strings
        )
