"""The dictionary forms of verbs and adjectives.

The dictionary has one lemma for a form, whatever its part of speech: it leaves the French "porte" as it is, and takes
the Czech "stanoveno" to an adjective. So a lemma must look like a verb, and else the verb is sought from the stem.
"""

import re
from functools import cache

from lexiloom.lang.frequencies import word_list
from lexiloom.lang.inflection.morphology import Morphology

_LONGEST_ENDING, _SHORTEST_STEM = 5, 3
_RARE_SPELLING = 100  # times rarer than the usual one
_everyday = cache(word_list)


def infinitive(word: str, base: str, morphology: Morphology, is_sure: bool = True) -> str:
    """Return the dictionary form of a verb or participle, or "" if none is known. `base` has no adjective's ending.

    A word that is not sure to be a verb gets a form only where the dictionary or a rule leads to one.
    """
    verbs, dictionary = morphology.language.verbs, morphology.dictionary
    if morphology.is_invariable or not dictionary:
        return _by_rule(word, morphology) if is_sure else ""
    if exception := verbs.exceptions.get(word):
        return exception
    lemma = _lemma(word, morphology)
    if not verbs.endings:
        return _bare_stem(word, lemma.lower(), morphology) if is_sure else ""
    if lemma == word and is_sure and is_verb(word, morphology) and _is_plain(word, base, morphology):
        return word
    # A participle with an adjective's ending may lead to the bare participle, and only that to the verb.
    for form in lemma, base:
        verb = _lemma(form, morphology) if form else ""
        if is_verb(verb, morphology) and not word.startswith(verb) and verb != word:
            return verb
    if is_sure and lemma != word and is_verb(lemma, morphology):
        return lemma
    edited = _edited(word, morphology) or _edited(lemma, morphology) or _edited(base, morphology)
    if edited or not is_sure:
        return edited
    return _by_particle(word, base, morphology) or _by_stem(lemma if lemma.islower() else word, morphology)


def is_verb(word: str, morphology: Morphology) -> bool:
    """Tell whether the dictionary has a word as a lemma that may be a verb's."""
    endings = morphology.language.verbs.infinitive_endings or ""
    return bool(word) and word.endswith(endings) and word == word.lower() == _lemma(word, morphology)


def plain_adjective(word: str, base: str, morphology: Morphology) -> str:
    """Return the dictionary form of an adjective, or of a participle that is used as one. It keeps its degree."""
    language, dictionary = morphology.language, morphology.dictionary
    if language.inflection or morphology.is_invariable or not language.verbs.endings:
        return base
    lemma = dictionary.get(word, "")
    is_adjective = lemma.islower() and not lemma.endswith(language.verbs.infinitive_endings)
    form = morphology.masculine(base)
    is_word = form in morphology.adjectives or (len(form) > _LONGEST_ENDING and form in dictionary)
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
        is_unknown = not lemma and re.search(f"({morphology.language.verbs.participles})$", word)  # "untracked"
        lemma = _edited(word, morphology) or ("" if is_unknown else word)
    everyday, shorter = _everyday(morphology.language.code), lemma[:-1]
    is_doubtful = lemma not in everyday or lemma.endswith(shorter[-1:] * 2)
    is_rarer = everyday.get(shorter, 0) > _RARE_SPELLING * everyday.get(lemma, 0)
    return shorter if is_doubtful and is_rarer and shorter in morphology.dictionary else lemma


def _edited(word: str, morphology: Morphology) -> str:
    forms = (word.removesuffix(old) + new for old, new in morphology.language.verbs.rules if word.endswith(old))
    lemmas = (_lemma(form, morphology) for form in forms if len(form) >= _SHORTEST_STEM)
    return next((lemma for lemma in lemmas if lemma != word and is_verb(lemma, morphology)), "")


def _by_particle(word: str, base: str, morphology: Morphology) -> str:
    """Find the verb after a separable prefix: "an-gefügt"."""
    for particle in sorted(filter(word.startswith, morphology.language.verb_particles), key=len, reverse=True):
        rest, rest_base = word.removeprefix(particle), base.removeprefix(particle)
        if rest in morphology.dictionary and (verb := infinitive(rest, rest_base, morphology, is_sure=False)):
            return particle + verb
    return ""


def _by_stem(word: str, morphology: Morphology) -> str:
    """Take the commonest of the verbs that share the longest start with a word."""
    endings, everyday = morphology.language.verbs.infinitive_endings, _everyday(morphology.language.code)
    for size in range(len(word), max(len(word) - _LONGEST_ENDING, len(word) // 2 + 1, _SHORTEST_STEM) - 1, -1):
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
