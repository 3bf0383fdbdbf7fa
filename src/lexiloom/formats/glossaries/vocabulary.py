"""The words in which people and tools name the fields of a glossary, and give statuses and grammar."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from lexiloom.formats.entries import GENDERS, NO_DETAILS, PARTS_OF_SPEECH, Details, Status
from lexiloom.formats.glossaries.fields import joined

_T = TypeVar("_T")


def _by_word(words: Mapping[_T, str]) -> dict[str, _T]:
    return {word: meaning for meaning, listed in words.items() for word in listed.split()}


_ROLES = _by_word(
    {
        "status": "status verdict decision state usagestatus administrativestatus normativeauthorization "
        "processstatus processingstatus approvalstatus elementworkingstatus acceptability acceptabilityrating "
        "termstatus benennungsstatus freigabestatus statut estado stato",
        "usage": "usage use temporalqualifier verwendung gebrauch emploi uso",
        "approved": "approved accepted validated",
        "unapproved": "fuzzy",
        "preferred": "preferred ispreferred",
        "forbidden": "forbidden isforbidden forbiddenterm forbiddenterms "
        "deprecated deprecatedterms banned prohibited blacklisted nonterm donotuse avoid verboten interdit prohibido",
        "flags": "flags weblateflags terminfo",
        "untranslatable": "donottranslate dnt untranslatable nontranslatable notranslate nottranslatable readonly",
        "translatable": "translatable istranslatable translate translationneeded",
        "translation_note": "translationnote",
        "variants": "variants variant synonyms synonym acronym abbreviation",
        "class": "class classes subjectfield subject domain subdomain category",
        "definition": "definition definitions def description descrip explanation",
        "note": "note notes comment comments remark remarks usagenote translatorcomments developercomments "
        "anmerkung bemerkung kommentar hinweis commentaire remarque comentario",
        "part_of_speech": "partofspeech pos wordclass wortart",
        "gender": "gender grammaticalgender genus",
        "id": "cid entryid conceptid",
        "variant_details": "variantdetails",
        "former": "formerspellings",
        "figure": "count score confidence",
        "evidence": "origin context forms",
        "original": "asexported",
    }
)
_LEVEL = re.compile("^(?:term|entry|concept)")

_ANSWERS = _by_word(
    {
        True: "yes y x true 1 ✓ ✔ ja oui sí si sì sim tak да wahr vrai verdadero vero verdadeiro waar sant sand prawda "
        "pravda igaz tosi doğru истина はい 是",
        False: "no n false 0 - nein non nee nej não nie нет falsch faux falso onwaar falskt falsk usann fałsz nepravda "
        "hamis epätosi yanliş ложь いいえ 否",
    }
)
_FORBIDDING = (
    "forbidden deprecated superseded obsolete outdated prohibited banned blacklisted disallowed discouraged "
    "verboten veraltet unzulässig interdit déconseillé proscrit obsolète prohibido obsoleto desaconsejado vietato "
    "proibido verboden förbjuden avrådd zabroniony запрещено 使用禁止"
)
_STATUSES = _by_word(
    {
        Status.ACCEPTED: "accepted accept approved admitted recommended standard standardized standardised confirmed "
        "valid validated verified final finalized allowed permitted legal regulated active ok "
        "freigegeben zugelassen zulässig erlaubt genormt approuvé validé admis aprobado admitido approvato",
        Status.CANDIDATE: "candidate new draft proposed suggested pending open unreviewed unverified unapproved "
        "notapproved inreview underreview inprogress provisional unprocessed provisionallyprocessed "
        "neu entwurf vorschlag vorgeschlagen ungeprüft proposé propuesto",
        Status.REJECTED: "rejected reject noise wrong abgelehnt rejeté rechazado",
        Status.FORBIDDEN: f"{_FORBIDDING} forbid nonterm notrecommended notallowed notpermitted donotuse dontuse "
        "neveruse nottobeused avoid nichtverwenden nichtempfohlen àéviter nepasutiliser nousar",
    }
)
_PREFERRING = frozenset({"preferred", "bevorzugt", "vorzugsbenennung", "privilégié", "préféré", "preferido"})
_KEEPING = frozenset(
    {"donottranslate", "donttranslate", "dnt", "untranslatable", "nontranslatable", "nichtübersetzen", "nepastraduire"}
)
_BANNING_PHRASES = "(?:do not|don.t|never) use (?:this|it|any ?more)|no longer (?:used|in use|valid)"
_OPENS_WITH_A_BAN = re.compile(rf"\W*(?:{'|'.join(_FORBIDDING.split())}|{_BANNING_PHRASES})\b", re.IGNORECASE)
_NAMES_A_BAN = re.compile(
    rf"{'|'.join(_FORBIDDING.split())}|forbid|deprecat|prohib|bl[ao]cklist|blocked|avoid|donotuse|dontuse|neveruse"
    "|notrecommended|notallowed|rejected|wrong|incorrect|taboo|gesperrt|禁止|禁用"
)
_GRAMMAR = {
    "part_of_speech": {word: word for word in PARTS_OF_SPEECH}
    | dict.fromkeys(["n", "propernoun", "nom", "substantiv", "sustantivo"], "noun")
    | {"v": "verb", "adj": "adjective", "adv": "adverb"},
    "gender": {spelling: word for word in GENDERS for spelling in (word, word[0], word[:3], word[:4])},
}


@lru_cache(4096)
def squeezed(text: str) -> str:
    """Return a heading or a label in lower case, without spaces or punctuation unless it has nothing else."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return "".join(filter(str.isalnum, text)) or text.strip()


@lru_cache(4096)
def role_of(name: str) -> str:
    """Return what a field holds, going by a name such as Notes, Entry_Domain or administrativeStatus."""
    return _ROLES.get(key := squeezed(name)) or _ROLES.get(_LEVEL.sub("", key), "")


def answer(label: str) -> bool | None:
    """Read yes or no, also as Excel writes them in other languages."""
    return _ANSWERS.get(squeezed(label).replace("ı", "i"))


def status_word(label: str) -> Status | None:
    """Read a status as people and tools write it, such as Approved or deprecatedTerm-admn-sts."""
    return Status.ACCEPTED if prefers(label) else _STATUSES.get(squeezed(label)) or _STATUSES.get(_stem(label))


def status_named(label: str) -> Status | None:
    """Like `status_word`, in a field that is known to hold statuses, where yes and no are verdicts too."""
    said = answer(label) if label != "-" else None
    return status_word(label) if said is None else Status.ACCEPTED if said else Status.REJECTED


def prefers(label: str) -> bool:
    return _stem(label) in _PREFERRING


def keeps_untranslated(label: str) -> bool:
    return squeezed(label) in _KEEPING


def opens_with_a_ban(text: str) -> bool:
    """Tell "deprecated since 2020" from "replaces a deprecated term"."""
    return _OPENS_WITH_A_BAN.match(text) is not None


@lru_cache(4096)
def names_a_ban(name: str) -> bool:
    return _NAMES_A_BAN.search(squeezed(name)) is not None or status_word(name) is Status.FORBIDDEN


def is_part_of_speech(label: str) -> bool:
    return squeezed(label) in _GRAMMAR["part_of_speech"] and squeezed(label) != "other"


def details(fields: Mapping[str, str]) -> Details:
    """Take the details out of a term's fields. Grammar that TBX-Basic has no value for is kept in the note."""
    values = {name: fields.get(name, "") for name in Details._fields}
    for name, known in _GRAMMAR.items():
        if label := values[name]:
            values[name] = known.get(squeezed(label), "")
            if not values[name]:
                values["note"] = joined([values["note"], f"{name.replace('_', ' ')}: {label}"])
    return Details(**values) if any(values.values()) else NO_DETAILS


def _stem(label: str) -> str:
    return squeezed(label).removesuffix("admnsts").removesuffix("term")
