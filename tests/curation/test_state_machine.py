"""The editor and the reference model go through the same actions, undos, rebuilds, exports and imports."""

import itertools
import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from lexiloom.curation.curated import Curated
from lexiloom.curation.decisions import Decisions
from lexiloom.curation.editing import Editor
from lexiloom.formats.writers.registry import write_entries
from lexiloom.project.importing import import_into

from .conftest import Listed
from .reference_model import TARGETS, Card, Model

LANGUAGES = ["en", *TARGETS]
CORPUS = [
    "line; Zeile, Linie; ligne",
    "row; Reihe, Zeile; rangée, ligne",
    "mW; Milliwatt; milliwatt",
    "MW; Megawatt; mégawatt",
]
WORDS = {"de": ["Zeile", "Linie", "Reihe", "Milliwatt", "Masse", "Maße"], "fr": ["ligne", "rangée", "trait"]}

picks = st.integers(0, 11)
targets = st.sampled_from(TARGETS)
shown = st.sampled_from([["de"], ["fr"], ["de", "fr"]])
words = targets.flatmap(lambda language: st.tuples(st.just(language), st.sampled_from(WORDS[language])))


def with_status(entry, language, status):
    return [term.text for term in entry.terms.get(language, ()) if term.status == status and term is not entry.head]


def decided(entry):
    """What is decided about an entry, without the evidence."""
    return {
        "head": (entry.head.text, entry.head.status, entry.head.details.note),
        "synonyms": set(with_status(entry, "en", "accepted")),
        "accepted": [with_status(entry, language, "accepted") for language in TARGETS],
        "forbidden": [set(with_status(entry, language, "forbidden")) for language in TARGETS],
        "marks": (set(entry.no_term), entry.untranslatable, set(entry.classes)),
    }


def expected(card):
    return {
        "head": (card.head, card.status(), card.notes.get(card.head, "")),
        "synonyms": set(card.accepted["en"]),
        "accepted": [card.usable(language) for language in TARGETS],
        "forbidden": [{t for t, status in card.against[code].items() if status == "forbidden"} for code in TARGETS],
        "marks": (card.no_term, card.as_is == set(TARGETS), {name for name, member in card.classes.items() if member}),
    }


def first(entry, language):
    return next((term.text for term in entry.terms[language] if term.status in ("accepted", "candidate")), None)


class Review(RuleBasedStateMachine):
    formats = ("tbx", "tbx3", "jsonl", "tsv", "xlsx")

    def __init__(self):
        super().__init__()
        self.folder, self.numbers = tempfile.TemporaryDirectory(), itertools.count()
        self.path, self.model = Path(self.folder.name), Model()
        self.editor = Editor(Listed(CORPUS, LANGUAGES), Decisions(self.path))
        self.model.origins = {entry.id: entry.head.text for entry in self.editor.entries()}
        self.extracted = {text: id for id, text in self.model.origins.items()}

    def teardown(self):
        self.editor.decisions.close()
        self.folder.cleanup()

    def entries(self):
        return sorted(self.editor.entries(rejected=True), key=lambda entry: list(self.model.origins).index(entry.id))

    def pick(self, number):
        entries = self.entries()
        return self.editor.entry(entries[number % len(entries)].id)

    def saved(self, action):
        """What the model has changed, the editor has saved."""
        assert action or all(number != self.model.action for number, *_ in self.model.edits)
        if action:
            assert action.id == self.model.action
            self.model.action += 1

    @rule(number=picks, languages=shown, word=st.none() | words)
    def accept(self, number, languages, word):
        entry, highlighted = self.pick(number), dict([word]) if word and word[0] in languages else {}
        self.model.accept(entry.id, languages, {code: first(entry, code) for code in TARGETS}, highlighted)
        self.saved(self.editor.showing(languages).accept(entry.id, highlighted))

    @rule(number=picks, word=words)
    def use(self, number, word):
        entry = self.pick(number)
        self.model.choose(entry.id, *word)
        self.saved(self.editor.choose(entry.id, *word))

    @rule(number=picks, word=words)
    def allow(self, number, word):
        entry = self.pick(number)
        self.model.allow(entry.id, *word, first(entry, word[0]))
        self.saved(self.editor.allow(entry.id, *word))

    @rule(number=picks, word=words, status=st.sampled_from(["forbidden", "rejected", "candidate", "accepted"]))
    def judge(self, number, word, status):
        entry = self.pick(number)
        self.model.judge(entry.id, *word, status)
        self.saved(self.editor.judge(entry.id, *word, status))

    @rule(number=picks, language=targets)
    def no_term(self, number, language):
        entry = self.pick(number)
        self.model.revive(entry.id)
        self.model.do(entry.id, Card.set_no_term, language)
        self.saved(self.editor.set_no_term(entry.id, language))

    @rule(number=picks)
    def reject(self, number):
        entry = self.pick(number)
        self.model.do(entry.id, Card.set_mark, "rejected")
        self.saved(self.editor.reject(entry.id))

    @rule(number=picks, languages=shown)
    def reset(self, number, languages):
        entry = self.pick(number)
        self.model.reset(entry.id, languages)
        self.saved(self.editor.showing(languages).reset(entry.id))

    @rule(number=picks, value=st.booleans())
    def do_not_translate(self, number, value):
        entry = self.pick(number)
        if value:
            self.model.revive(entry.id)
        self.model.do(entry.id, Card.keep_as_is, value)
        self.saved(self.editor.set_untranslatable(entry.id, value))

    @rule(number=picks, note=st.sampled_from(["", "rare", "two\nlines"]))
    def describe(self, number, note):
        entry = self.pick(number)
        if note != entry.head.details.note:
            self.model.do(entry.id, Card.set_note, note)
        self.saved(self.editor.describe(entry.head.text, entry=entry.id, note=note))

    @rule(number=picks)
    def classify(self, number):
        entry = self.pick(number)
        self.model.do(entry.id, Card.classify, not entry.classes)
        self.saved(self.editor.classify(entry.id, "data", not entry.classes))

    @rule(word=words)
    def add(self, word):
        action = self.editor.add(term := f"term {next(self.numbers)}", dict([word]))
        self.model.origins[id := self.editor.entry(term).id] = term
        self.model.confirm(id)
        self.model.judge(id, *word, "accepted")
        self.saved(action)

    @rule(number=picks, word=words)
    def split(self, number, word):
        entry = self.pick(number)
        action = self.editor.split(entry.id, dict([word]))
        self.model.origins[id := self.editor.decisions.entries_of(action.id)[0]] = entry.head.text
        self.model.judge(id, *word, "accepted")
        if self.model.card(entry.id).verdict(*word) == "accepted":
            self.model.judge(entry.id, *word, "candidate")
        self.saved(action)

    @rule(number=picks, to_synonym=st.booleans())
    def correct(self, number, to_synonym):
        entry = self.pick(number)
        synonyms = with_status(entry, "en", "accepted") * to_synonym
        text = synonyms[0] if synonyms else f"name {next(self.numbers)}"
        self.model.do(entry.id, Card.swap if synonyms else Card.correct, text)
        self.saved(self.editor.correct(entry.id, text))

    @rule(number=picks, other=picks)
    def merge(self, number, other):
        entry, other = self.pick(number), self.pick(other)
        if entry.id != other.id and not (self.model.card(other.id).as_is and other.head.status != "rejected"):
            self.model.merge(entry.id, other.id)
            self.saved(self.editor.merge(entry.id, other.id))

    @precondition(lambda self: self.model.merges())
    @rule(number=picks)
    def separate(self, number):
        merges = self.model.merges()
        direct = [member for member, (_, into) in merges.items() if into not in merges]
        member = direct[number % len(direct)]
        place, id = merges[member]
        theirs, ours = self.terms_of(member), self.terms_of(id, member, place)
        self.model.separate(id, member, lambda *term: term in theirs - ours)
        self.saved(self.editor.separate(id, member))

    @rule(number=picks, other=picks, word=words, languages=shown, resets=st.booleans())
    def merge_decide_and_separate(self, number, other, word, languages, resets):
        """Chance alone would seldom put these on one entry."""
        id = self.pick(number).id
        self.accept(number, languages, None)
        self.merge(number, other)
        if self.model.merges():
            number = next((place for place, entry in enumerate(self.entries()) if entry.id == id), 0)
            self.reset(number, languages) if resets else self.use(number, word)
            self.separate(len(self.model.merges()) - 1)

    def terms_of(self, id, without=None, until=float("inf")):
        """What a card has judged, and what the corpus gives for any name that it has or had."""
        card, rest = self.model.card(id, without, until), self.model.card(id, without)
        concept = self.editor.decisions.ledger.replay(id, without or "")
        names = {card.head, *card.accepted["en"], rest.head, *rest.accepted["en"], *concept.former}
        terms = {(code, text) for code in LANGUAGES for text in [*card.accepted[code], *card.against[code]]}
        found = (entry for entry in self.editor.termbase.listed if entry.head.text in names)
        terms |= {(code, term.text) for entry in found for code in TARGETS for term in entry.terms[code]}
        return terms | {("en", card.head)}

    @precondition(lambda self: self.model.action > 1)
    @rule(number=st.integers(0, 40))
    def undo_or_redo(self, number):
        action, decisions = 1 + number % (self.model.action - 1), self.editor.decisions
        assert (decisions.redo if action in self.model.undone else decisions.undo)(action).id == action
        self.model.undone ^= {action}

    @rule(lines=st.permutations(CORPUS), drops_row=st.booleans())
    def rebuild_and_restart(self, lines, drops_row):
        self.editor.decisions.close()
        lines = [line for line in lines if not (drops_row and line.startswith("row"))]
        self.editor = Editor(Listed(lines, LANGUAGES), Decisions(self.path))

    @rule(format=st.sampled_from(formats), same_text=st.booleans())
    def export_and_import(self, format, same_text):
        (folder := self.path / str(next(self.numbers))).mkdir()
        path, exported = folder / f"out.{format.removesuffix('3')}", list(self.editor.entries())
        if not exported:
            return
        write_entries(exported, path, LANGUAGES, format)
        assert not import_into(self.editor.termbase, self.editor.decisions, path, dry_run=True).counts.overridden
        with Decisions(folder) as decisions:
            termbase = self.editor.termbase if same_text else Listed(["rod; Stab, Linie; barre"], LANGUAGES)
            import_into(termbase, decisions, path)
            ours, theirs = (
                {e.id: (decided(e), {*e.former}) for e in entries if decided(e) != expected(Card(e.head.text))}
                for entries in (exported, Curated(termbase, decisions).entries())
            )
        assert theirs == ours

    @invariant()
    def the_editor_agrees_with_the_model(self):
        merges, entries = self.model.merges(), {entry.id: entry for entry in self.editor.entries(rejected=True)}
        assert entries.keys() <= self.model.origins.keys() - merges.keys()
        for id in self.model.origins.keys() - merges.keys():
            card = self.model.card(id)
            if id in entries:
                assert decided(entries[id]) == expected(card)
            else:
                assert expected(card) == expected(Card(card.head))

    @invariant()
    def every_extracted_term_is_in_an_entry(self):
        assert all(self.editor.entry(text) for text in self.editor.termbase.terms)

    @invariant()
    def what_is_kept_in_memory_is_what_a_restart_reads(self):
        with Decisions(self.path) as decisions:
            assert self.editor.summaries() == Curated(self.editor.termbase, decisions).summaries()

    @invariant()
    def the_same_pairs_are_accepted_from_the_other_side(self):
        def pairs(curated):
            return {
                (english.text, german.text)
                for entry in curated.entries(accepted=True)
                for english, german in itertools.product(entry.terms["en"], entry.terms["de"])
                if english.status == german.status == "accepted"
            }

        assert pairs(self.editor) == pairs(Curated(Listed([], ["de", "en"]), self.editor.decisions))


TestReview = Review.TestCase
TestReview.settings = settings(max_examples=40, stateful_step_count=25)
