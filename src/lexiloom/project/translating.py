"""Answering questions about particular terms from a project's corpus."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.curation.curated import Curated
from lexiloom.curation.decisions import Decisions
from lexiloom.curation.pairs import DecidedPairs
from lexiloom.formats.cleaning import clean
from lexiloom.formats.entries import Entry, Pair, Term
from lexiloom.lang.folding import spelling_key
from lexiloom.lang.registry import language_of
from lexiloom.lang.roles import Role
from lexiloom.project.project import Project, as_project
from lexiloom.terms.termbase import FOUND_BY_ROLE, Termbase, quote_evidence

_LONGEST_TERM = 1000  # characters
_SHOWN_VARIANTS = 6


def translate(
    project: Project | StrPath, terms: Iterable[str], languages: Sequence[str] | None = None, top: int = 5
) -> dict[str, list[Pair]]:
    """Return up to `top` translations of each term, best first, whether or not the termbase lists it.

    Accepted translations come first, and rejected or forbidden ones are left out. A term may have none.
    """
    from lexiloom.terms.extraction import look_up_classed

    project = as_project(project)
    pair = project.choose_pair(languages)
    wanted = tidy_terms([terms] if isinstance(terms, str) else terms)
    # Spare ones stand in for those that decisions remove.
    found, places, predicates = look_up_classed(project.bitext(*pair), wanted, top + _SHOWN_VARIANTS, project.workers)
    with Decisions(project.path) as decisions:
        decided = DecidedPairs(decisions, *pair)
    verbs = {i: name for i, (name, role) in predicates.items() if role == Role.VERB} if decided else {}
    termbase, answers = project.extracted(pair) if verbs else None, {}
    for i, (term, place) in enumerate(zip(wanted, places, strict=True)):
        # What was decided for the term as it was typed goes first, and else what was decided for its verb's entry.
        head = _verb_head(termbase, verbs[i]) if termbase and i in verbs and not decided.judged(term) else None
        pairs = decided.applied(head or term, [Pair(term, t.text, t.confidence, t.count) for t in found.terms(place)])
        answers[term] = [found_pair._replace(source=term) for found_pair in pairs[:top]]
    return answers


def _verb_head(termbase: Termbase, verb: str) -> str | None:
    """Return the head of a verb's entry, which is "to repeal" where a noun is spelt the same."""
    marker = language_of(termbase.languages[0]).infinitive_marker
    for index in termbase.find(marker + verb.removeprefix(marker)), termbase.find(verb.removeprefix(marker)):
        if index is not None and termbase.roles[termbase.rows[index]] == Role.VERB:
            return termbase.terms[index]
    return None


def find_entry(
    project: Project | StrPath, term: str, languages: Sequence[str] | None = None, examples: int = 2
) -> Entry:
    """Return the entry of a term in any language or inflection, or else make one from the corpus."""
    return find_senses(project, term, languages, examples)[0]


def find_senses(
    project: Project | StrPath, term: str, languages: Sequence[str] | None = None, examples: int = 2
) -> list[Entry]:
    """Like `find_entry`, with every entry that the term may mean."""
    project = as_project(project)
    termbase = project.extracted(languages, whole=True)
    with Decisions(project.path) as decisions:
        curated = Curated(termbase, decisions)
        senses = curated.senses(term, examples) or curated.accepting(term, examples)
        if verb := _verb_head(termbase, clean(term)):
            senses += [entry for entry in curated.senses(verb, examples) if entry.id not in {one.id for one in senses}]
        if not senses and (index := termbase.find_translation(term)) is not None:
            senses = curated.senses(termbase.terms[index], examples)
        if not senses:
            [key], _ = project.side(termbase.languages[0]).read(tidy_terms([term]) or [""])
            listed = (termbase.keys == key).nonzero()[0]
            senses = curated.senses(termbase.terms[listed[0]], examples) if len(listed) else []
    if senses:
        return senses
    if entry := _from_corpus(project, clean(term), termbase.languages, examples):
        return [entry]
    import difflib

    near = [text for text in termbase.terms if abs(len(text) - len(term)) < 4]
    hint = ", ".join(difflib.get_close_matches(term.lower(), near, 3, 0.7))
    raise LexiloomError(f"{project.path} has no translation of {term!r}" + (f": did you mean {hint}?" if hint else ""))


def _from_corpus(project: Project, term: str, languages: Sequence[str], examples: int) -> Entry | None:
    from lexiloom.project.concordance import Concordancer
    from lexiloom.terms.translations import Selection

    concordancer, terms, head = Concordancer(project), {}, Term(term)
    phrase = concordancer.find(term, languages[0])
    for language in languages[1:]:
        name, role, _, found, *_ = concordancer.translate(phrase, language, Selection(_SHOWN_VARIANTS))
        head = Term(name, found=FOUND_BY_ROLE[role]) if role else Term(name, found=head.found)
        quoting = examples, project.text(languages[0]), project.text(language), project.memory
        terms[language] = [
            replace(variant, examples=quote_evidence(found.evidence, i, *quoting))
            for i, variant in enumerate(found.terms(0))
        ]
    count = max((sum(variant.count for variant in variants) for variants in terms.values()), default=0)
    return (
        Entry({languages[0]: [replace(head, count=count)]} | {k: v for k, v in terms.items() if v}) if count else None
    )


def tidy_terms(terms: Iterable[str]) -> list[str]:
    tidied = list(dict.fromkeys(filter(spelling_key, map(clean, terms))))
    for term in tidied:
        if len(term) > _LONGEST_TERM:
            raise LexiloomError(f"{term[:40]!r}... is over {_LONGEST_TERM:,} characters long: give one term a line")
    return tidied
