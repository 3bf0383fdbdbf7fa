"""Language codes and names, however they are spelt. Plain codes need no library, so they cost nothing."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from lexiloom.core.errors import LexiloomError

# ISO 639-1, then the languages without a two-letter code that are commonly translated into.
_COMMON = frozenset(
    re.findall(
        r"\w+",
        """aa ab af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cv cy da de dv dz ee el en eo
        es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi hr ht hu hy ia id ie ig ii ik io is it iu ja jv ka kg
        ki kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne nl nn
        nr nv ny oc oj om or os pa pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta
        te tg th ti tk tn to tr ts tt ty ug uk ur uz ve vi wa wo xh yi yo za zh zu
        ast ceb ckb dsb fil fur gsw haw hmn hsb ilo kab kmr kok mai nds nso prs sco szl tzm yue""",
    )
)
SEVERAL_SCRIPTS = frozenset({"az", "bs", "kk", "ku", "mn", "pa", "sr", "uz", "zh"})
_OTHER_SPELLINGS = {"no": "nb", "cmn": "zh", "zh-chs": "zh-Hans", "zh-cht": "zh-Hant", "jp": "ja"}
_GETTEXT_SCRIPTS = {"latin": "Latn", "cyrillic": "Cyrl", "devanagari": "Deva"}
_NAMED_SCRIPTS = _GETTEXT_SCRIPTS | {"simplified": "Hans", "traditional": "Hant", "arabic": "Arab"}
_CODE = re.compile(r"([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|\d{3}))?(?:-[a-z\d]{1,8})*(?:\.[\w-]+)?(?:@(\w+))?")
_PLAIN_CODE = re.compile(r"[a-z]{2,3}(?:-[a-z]{4}|-ch[st])?(?:-[a-z]{2}|-\d{2,3})?(?:-valencia)?(?:@\w+)?")
_LONGEST_NAME = 60
_LISTED = re.compile(r"(?:\([^()]*\)|[^,])+")
DEFAULT_SOURCE = "en"
"""The language that programs are taken to be written in, where their files do not say."""
ALSO_HEADINGS = ("id", "no")
"""Codes that more often head a column of identifiers or numbers."""


@lru_cache(4096)
def normalise(name: str) -> str | None:
    """Return the tag for a code or a name: `en` for EN, EN-01, eng or English; `en-GB` for en_gb or English (UK)."""
    name = name.strip()
    return (_from_code(name) or _from_name(name)) if len(name) <= _LONGEST_NAME else None


def recognise(name: str) -> str | None:
    """Like `normalise`, for a word that need not be a language at all, such as a column's heading.

    Nearly any three letters are the code of some small language (key, ref, src), so only common languages count,
    and not a code with words after it (en_notes).
    """
    tag = normalise(name)
    code = name.strip().lower().replace("_", "-")
    has_words = _CODE.fullmatch(code) and not _PLAIN_CODE.fullmatch(code)
    return tag if tag and base_language(tag) in _COMMON and not has_words else None


def require(name: str) -> str:
    """Return the tag for a language that the user named, with or without a column after `=`."""
    if tag := normalise(name.partition("=")[0]):
        return tag
    raise LexiloomError(f"{name!r} is not a language: give a code such as en or pt-BR, or a name such as German")


def split_languages(languages: Iterable[str] | None) -> list[str]:
    """Return the names in a list, or in one string such as `en,de`. A comma inside brackets is part of a name."""
    names = _LISTED.findall(languages) if isinstance(languages, str) else () if languages is None else languages
    return [name.strip() for name in names if name.strip()]


def base_language(tag: str) -> str:
    """Return `pt` for `pt-BR`."""
    return tag.partition("-")[0]


@lru_cache(4096)
def without_region(tag: str) -> str:
    """Return what regional variants share: `en` for en-GB and `zh` for zh-CN, but `zh-Hant` for zh-TW."""
    base = base_language(tag)
    return base if tag == base or _script(tag) == _script(base) else f"{base}-{_script(tag)}"


def answering(tag: str, wanted: Sequence[str]) -> str | None:
    """Return the one of the `wanted` tags that text tagged `tag` answers to.

    Regions are ignored unless two variants are wanted. Then each takes its own, and a plain code takes the rest.
    """
    variants = [other for other in wanted if without_region(other) == without_region(tag)]
    if len(variants) > 1:
        variants = [other for other in variants if region(other) == region(tag)] or [
            other for other in variants if not region(other)
        ]
    return variants[0] if variants else None


def resolve(wanted: Sequence[str], available: Sequence[str]) -> list[str]:
    """Return, for each of the user's spellings, the one of the `available` languages that it means."""
    chosen: list[str] = []
    for name in split_languages(wanted):
        tag = require(name)
        matches = (
            [other for other in available if normalise(other) == tag]
            or [other for other in available if without_region(normalise(other) or other) == without_region(tag)]
            or [other for other in available if base_language(other) == tag]
        )
        if not matches:
            raise missing_language(name, available)
        if len(matches) > 1:
            raise LexiloomError(f"{name} could mean {' or '.join(matches)}: name one of them")
        if matches[0] in chosen:
            raise LexiloomError(f"{matches[0]} is named twice: choose different languages from {', '.join(available)}")
        chosen.append(matches[0])
    return chosen


def missing_language(name: str, found: Iterable[str]) -> LexiloomError:
    return LexiloomError(f"there is no text in {name}: the languages found are {', '.join(found) or 'none'}")


def _from_code(name: str) -> str | None:
    name = name.lower().replace("_", "-")
    if not (match := _CODE.fullmatch(_OTHER_SPELLINGS.get(name, name).lower())):
        return None
    language, script, region, modifier = match.groups()
    language = _OTHER_SPELLINGS.get(language, language)
    script = script or _GETTEXT_SCRIPTS.get(modifier)
    details = "".join(f"-{part}" for part in (script and script.title(), region and region.upper()) if part)
    if language in _COMMON and not script:
        return language + details.replace("-UK", "-GB")
    import langcodes

    if language in ("und", "mul", "zxx") or not langcodes.tag_is_valid(language + details):
        return None
    base, dash, details = langcodes.standardize_tag(language + details).partition("-")
    return _OTHER_SPELLINGS.get(base, base) + dash + details


def _from_name(name: str) -> str | None:
    """Read a name in any language, with a region or script after it: Deutsch, French (Canada), Chinese, Simplified."""
    head, *details = (part.strip() for part in re.split(r"[(),]| [-–] ", name))
    if not (tag := _look_up("language", name) or (details and (_look_up("language", head) or _from_code(head)))):
        return None
    for detail in filter(None, details):
        code = _NAMED_SCRIPTS.get(detail.lower()) or _look_up("territory", detail) or (len(detail) == 2 and detail)
        if not code:  # "German (de-CH)" is a language, but "German (notes)" is not
            exact = normalise(detail)
            return exact if exact and base_language(exact) == base_language(tag) else None
        if code.title() not in tag.title().split("-")[1:]:
            tag = f"{tag}-{code}"
    return _from_code(tag)


def _look_up(category: str, name: str) -> str | None:
    from language_data import names

    for language in ("en", "und"):
        code: str | None = names.name_to_code(category, name, language)
        # The library also matches by prefix, which would read "English notes" as English.
        if code and names.normalize_name(name) in names.TRIES[f"{language}/name_to_{category}"]:
            return code
    return None


def region(tag: str) -> str:
    """Return `BR` for `pt-BR`, and nothing for `pt`."""
    return next((part for part in tag.split("-")[1:] if len(part) < 4), "")


@lru_cache(4096)
def _script(tag: str) -> str | None:
    import langcodes

    return langcodes.get(tag).maximize().script
