"""The dictionary forms of verbs and adjectives.

The dictionary has one lemma for a form, whatever its part of speech: it leaves the French "porte" as it is, and takes
the Czech "stanoveno" to an adjective. So a lemma must look like a verb, and else the verb is sought from the stem.
"""

import re
from functools import cache

from lexiloom.lang.frequencies import word_list
from lexiloom.lang.inflection.morphology import Morphology
from lexiloom.lang.roles import Role

_LONGEST_ENDING, _SHORTEST_STEM = 5, 3
_RARE_SPELLING = 100  # times rarer than the usual one
_everyday = cache(word_list)


def infinitive(word: str, base: str, morphology: Morphology, role: Role = Role.PARTICIPLE) -> str:
    """Return the dictionary form of a verb or participle, or "" if none is known. `base` has no adjective's ending.

    `role` is what the word is taken for. An adjective gets a form only where the dictionary or a rule leads to one.
    """
    verbs, is_verbal = morphology.language.verbs, role != Role.ADJECTIVE
    if morphology.is_invariable or not morphology.dictionary:
        return _by_rule(word, morphology) if is_verbal else ""
    if exception := verbs.exceptions.get(word):
        return exception
    lemma = _lemma(word, morphology)
    if not verbs.endings:
        return _bare_stem(word, lemma.lower(), morphology) if is_verbal else ""
    if is_verbal and (listed := _as_listed(word, base, lemma, role, morphology)):
        return listed
    # A participle with an adjective's ending may lead to the bare participle, and only that to the verb.
    for form in lemma, base:
        verb = _lemma(form, morphology) if form else ""
        if not word.startswith(verb) and is_verb(verb, morphology):
            return verb
    edited = _edited(word, morphology) or _edited(lemma, morphology) or _edited(base, morphology)
    if edited or not is_verbal:
        return edited
    return (
        _by_particle(word, morphology)
        or _by_particle(base, morphology)
        or _by_stem(lemma if lemma.islower() else word, morphology)
    )


def is_verb(word: str, morphology: Morphology) -> bool:
    """Tell whether a word may be a verb's lemma, even if the dictionary takes it for a noun's plural: "gebruiken"."""
    if not word.endswith(morphology.language.verbs.infinitive_endings or "") or word != word.lower():
        return False
    lemma = _lemma(word, morphology)
    return bool(lemma) and (lemma == word or morphology.is_infinitive(word))


def plain_adjective(word: str, base: str, morphology: Morphology) -> str:
    """Return the dictionary form of an adjective, or of a participle that is used as one. It keeps its degree."""
    language, dictionary = morphology.language, morphology.dictionary
    if language.inflection or morphology.is_invariable or not language.verbs.endings:
        return base + language.verbs.suffix
    lemma = dictionary.get(word, "")
    is_adjective = lemma.islower() and not lemma.endswith(language.verbs.infinitive_endings)
    form = morphology.masculine(base)
    is_word = form in morphology.adjectives or (len(form) > _LONGEST_ENDING and form in dictionary)
    is_word &= dictionary.get(word + "e") != word  # "schwanger" only seems to have an ending
    if not is_word or (morphology.adjectives_take_number and lemma not in (word, base)):
        form = lemma if is_adjective else word if lemma and base not in dictionary else form
    pattern, ending = language.verbs.never_bare
    return form + ending if re.fullmatch(pattern, form) else form


def respelt(word: str, morphology: Morphology) -> str:
    """Return the spelling of a word that the dictionary has, if any."""
    for old, new in morphology.language.verbs.inner_rules:
        if old in word and word not in morphology.dictionary and word.replace(old, new) in morphology.dictionary:
            return word.replace(old, new)
    return word


def _lemma(word: str, morphology: Morphology) -> str:
    return morphology.dictionary.get(word, "").replace("_", "")  # the Dutch one marks particles: "toe_voegen"


def _as_listed(word: str, base: str, lemma: str, role: Role, morphology: Morphology) -> str:
    """Return the word or its lemma, whichever is an infinitive, or ""."""
    endings = morphology.language.verbs.infinitive_endings
    if is_verb(word, morphology) and _is_plain(word, base, morphology):
        return word
    has_lemma = lemma != word and lemma.islower() and lemma.endswith(endings)
    if has_lemma and (is_verb(lemma, morphology) or not is_verb(_lemma(lemma, morphology), morphology)):
        return lemma
    is_unlisted = role == Role.VERB and not has_lemma and word.endswith(endings)  # the Swedish "öppna" is also "open"
    return word if is_unlisted and _is_plain(word, base, morphology) else ""


def _is_plain(word: str, base: str, morphology: Morphology) -> bool:
    """Tell an infinitive from a participle that the dictionary lists as a lemma: "festgelegten"."""
    verb = _lemma(base, morphology)
    has_rival = verb not in (word, base) and is_verb(verb, morphology)
    has_rival |= _edited(base, morphology) not in ("", word)
    return not has_rival or morphology.is_infinitive(word)


def _bare_stem(word: str, lemma: str, morphology: Morphology) -> str:
    """Where an infinitive has no ending, the dictionary may have a rare spelling of it: "cancell"."""
    gerunds = (stem + morphology.language.gerund_suffix for stem in (word, word + word[-1]))
    if lemma == word and any(map(morphology.dictionary.get, gerunds)):  # "assess" and "need" have no ending to lose
        return word
    if lemma in ("", word):
        is_participle = re.search(f"({morphology.language.verbs.participles})$", word)  # "untracked"
        lemma = _edited(word, morphology) or ("" if is_participle else word)
    everyday, shorter = _everyday(morphology.language.code), lemma[:-1]
    is_doubtful = (lemma not in everyday and lemma.endswith("e")) or lemma.endswith(shorter[-1:] * 2)
    is_rarer = everyday.get(shorter, 0) > _RARE_SPELLING * everyday.get(lemma, 0)
    return shorter if is_doubtful and is_rarer and shorter in morphology.dictionary else lemma


def _edited(word: str, morphology: Morphology) -> str:
    forms = (word.removesuffix(old) + new for old, new in morphology.language.verbs.rules if word.endswith(old))
    lemmas = (_lemma(form, morphology) for form in forms if len(form) >= _SHORTEST_STEM)
    return next((lemma for lemma in lemmas if lemma != word and is_verb(lemma, morphology)), "")


def _by_particle(word: str, morphology: Morphology) -> str:
    """Find the verb after the prefixes that the dictionary lacks it with: "an-ge-fügt"."""
    language = morphology.language
    for particle in sorted(filter(word.startswith, ["", *language.verb_particles]), key=len, reverse=True):
        rest = word.removeprefix(particle)
        for form in rest, rest.removeprefix(language.verbs.participle_prefix):
            verb = language.verbs.exceptions.get(form) or _lemma(form, morphology)
            if verb != form and is_verb(verb, morphology):
                return particle + verb
    return ""


def _by_stem(word: str, morphology: Morphology) -> str:
    """Take the commonest of the verbs that share the longest start with a word."""
    endings, everyday = morphology.language.verbs.infinitive_endings, _everyday(morphology.language.code)
    for size in range(len(word), max(len(word) - _LONGEST_ENDING, len(word) // 2, _SHORTEST_STEM) - 1, -1):
        if forms := [form for ending in ("", *endings) if is_verb(form := word[:size] + ending, morphology)]:
            return max(forms, key=lambda form: everyday.get(form, 0))
    return word if word.endswith(endings) else ""


def _by_rule(word: str, morphology: Morphology) -> str:
    """Without a dictionary, take the commonest word that a rule gives."""
    verbs, everyday = morphology.language.verbs, _everyday(morphology.language.code)
    if verbs.suffix or not verbs.endings:
        return word + verbs.suffix
    forms = [word, *(word.removesuffix(old) + new for old, new in verbs.rules if word.endswith(old))]
    forms = [form for form in forms if form.endswith(verbs.infinitive_endings) and form in everyday]
    return max(forms, key=everyday.__getitem__, default="")
