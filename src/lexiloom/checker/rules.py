"""What the decided entries ask of a translation from one language into another."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from lexiloom.formats.entries import USABLE, Entry, Status, Term
from lexiloom.lang.folding import spelling_key
from lexiloom.lang.inflection import morphology_of
from lexiloom.lang.registry import language_of


@dataclass(slots=True)
class Rule:
    """A source term, and by target language the translations that it must and must not have."""

    term: str
    part_of_speech: str = ""
    """Empty if it is not known. Where its senses differ, all of them, with spaces between."""
    untranslatable: bool = False
    accepted: dict[str, list[str]] = field(default_factory=dict)
    forbidden: dict[str, list[str]] = field(default_factory=dict)
    tolerated: dict[str, list[str]] = field(default_factory=dict)
    """Usual translations that nobody has judged. They are not asked for, but they explain a forbidden word."""

    @property
    def is_verb(self) -> bool:
        return "verb" in self.part_of_speech.split()

    @property
    def is_name(self) -> bool:
        return self.term.isupper() or (self.untranslatable and not self.term.islower())


def make_rules(entries: Iterable[Entry], source: str) -> list[Rule]:
    """Return a rule for each spelling of a source term. One with several senses may be translated as in any."""
    rules: dict[str, Rule] = {}
    exempt: list[tuple[Rule, str]] = []
    for entry in entries:
        part_of_speech = _part_of_speech(entry)
        for text in _source_terms(entry, source):
            rule = rules.get(text) or rules.setdefault(text, Rule(text, part_of_speech))
            if rule.part_of_speech != part_of_speech:
                rule.part_of_speech = " ".join(sorted({*rule.part_of_speech.split(), *part_of_speech.split()}))
            rule.untranslatable |= entry.untranslatable
            exempt += [(rule, language) for language in entry.no_term]
            for language, terms in entry.terms.items():
                if language != source:
                    _add(rule.accepted, language, [text] * entry.untranslatable)
                    _add(rule.accepted, language, [t.text for t in terms if t.status is Status.ACCEPTED])
                    _add(rule.forbidden, language, [t.text for t in terms if t.status is Status.FORBIDDEN])
                    _add(rule.tolerated, language, _tolerated(terms))
    for rule in rules.values():
        for language, texts in rule.forbidden.items():
            texts[:] = [text for text in texts if text not in rule.accepted.get(language, ())]
    for rule, language in exempt:  # in one of its senses it has no translation
        _add(rule.tolerated, language, rule.accepted.pop(language, ()))
    return list(rules.values())


def _source_terms(entry: Entry, source: str) -> list[str]:
    """A deprecated synonym still names its entry, but a forbidden translation may well mean something else."""
    terms = entry.terms.get(source, ())
    if source == next(iter(entry.terms)):
        return [*(term.text for term in terms), *entry.former]
    accepted = [term.text for term in terms if term.status is Status.ACCEPTED]
    return accepted or [term.text for term in terms[:1] if _is_unjudged(entry)]


def _is_unjudged(entry: Entry) -> bool:
    return all(term.status is Status.CANDIDATE for terms in entry.terms.values() for term in terms)


def _tolerated(terms: Sequence[Term]) -> list[str]:
    """Return the best translation if it is a candidate, and the candidates of which another spelling is forbidden."""
    keys = {spelling_key(term.text) for term in terms if term.status not in USABLE}
    return [
        term.text
        for term in terms
        if term.status is Status.CANDIDATE and (term is terms[0] or (keys and spelling_key(term.text) in keys))
    ]


def _add(lists: dict[str, list[str]], language: str, texts: Sequence[str]) -> None:
    if texts:
        lists[language] = list(dict.fromkeys([*lists.get(language, ()), *texts]))


def _part_of_speech(entry: Entry) -> str:
    """Take what a person has said. Otherwise an entry is what extraction found, if its translation came with it."""
    accepted: Mapping[str, Sequence[Term]] = {
        language: [term for term in terms if term.status is Status.ACCEPTED] for language, terms in entry.terms.items()
    }
    terms = [entry.head, *(term for terms in accepted.values() for term in terms)]
    if stated := next((term.details.part_of_speech for term in terms if term.details.part_of_speech), ""):
        return stated
    if entry.untranslatable:
        return ""
    found = entry.head.found.part_of_speech or "noun"
    if all(term.count for term in terms):
        return found
    for language, own in accepted.items():
        marker, morphology = language_of(language).infinitive_marker, morphology_of(language)
        for term in own:
            if not term.count and ((marker and term.text.startswith(marker)) or morphology.is_infinitive(term.text)):
                return "verb"
    return found if entry.head.count else ""
