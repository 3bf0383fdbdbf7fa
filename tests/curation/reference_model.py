"""What a decision means, as plainly as it can be put: cards, and a list of the edits that were made to them."""

from copy import deepcopy
from dataclasses import dataclass, field

TARGETS = ("de", "fr")


@dataclass
class Card:
    head: str
    mark: str = "candidate"
    accepted: dict = field(default_factory=lambda: {code: [] for code in ("en", *TARGETS)})
    """The preferred term, then the allowed ones. In `en` they are synonyms."""
    against: dict = field(default_factory=lambda: {code: {} for code in ("en", *TARGETS)})
    """Whether a term is forbidden or rejected."""
    no_term: set = field(default_factory=set)
    as_is: set = field(default_factory=set)
    notes: dict = field(default_factory=dict)
    classes: dict = field(default_factory=dict)

    def usable(self, language):
        return list(dict.fromkeys([self.head] * (language in self.as_is) + self.accepted[language]))

    def is_reviewed(self, language):
        return bool(self.usable(language)) or language in self.no_term

    def status(self):
        return "accepted" if self.mark == "candidate" and any(map(self.is_reviewed, TARGETS)) else self.mark

    def verdict(self, language, text):
        return "accepted" if text in self.accepted[language] else self.against[language].get(text, "candidate")

    def judge(self, language, text, status):
        if status != self.verdict(language, text) and text != self.head:
            self.accepted[language] = [other for other in self.accepted[language] if other != text]
            self.against[language].pop(text, None)
            if status == "accepted":
                self.accepted[language].append(text)
                self.no_term.discard(language)
            elif status != "candidate":
                self.against[language][text] = status

    def use(self, language, text):
        del self.accepted[language][: language not in self.as_is]
        self.judge(language, text, "accepted")
        self.promote(language, text)
        self.revive()

    def promote(self, language, text):
        if text in self.accepted[language]:
            self.accepted[language].sort(key=lambda other: other != text)
            self.as_is.discard(language)

    def set_no_term(self, language):
        self.accepted[language] = []
        self.as_is.discard(language)
        self.no_term.add(language)

    def reset(self, language):
        self.accepted[language], self.against[language] = [], {}
        self.as_is.discard(language)
        self.no_term.discard(language)

    def keep_as_is(self, value):
        self.as_is, self.no_term = (set(TARGETS), set()) if value else (set(), self.no_term)

    def set_mark(self, mark):
        self.mark = mark

    def revive(self):
        self.mark = "candidate" if self.mark == "rejected" else self.mark

    def correct(self, text):
        self.judge("en", text, "candidate")
        if self.head in self.notes:
            self.notes[text] = self.notes.pop(self.head)
        self.head = text

    def swap(self, text):
        if text in self.accepted["en"]:
            self.accepted["en"].remove(text)
            self.accepted["en"].append(self.head)
            self.head = text

    def set_note(self, note):
        self.notes[self.head] = note

    def classify(self, is_member):
        self.classes["data"] = is_member

    def absorb(self, other):
        """The head's choices stand, and what the other accepted is allowed."""
        self.judge("en", other.head, "accepted")
        if (self.mark, other.mark) == ("candidate", "accepted"):
            self.mark = "accepted"
        for language in ["en"] if other.mark == "rejected" else self.accepted:
            for text in other.accepted[language] + list(other.against[language]):
                ours, theirs = self.verdict(language, text), other.verdict(language, text)
                if ours == "candidate" or (ours, theirs) == ("rejected", "accepted"):
                    self.judge(language, text, theirs)
        self.notes = other.notes | self.notes
        self.classes = {name: True for name, is_member in other.classes.items() if is_member} | self.classes


class Model:
    """A card is what its standing edits make of it, so an undo leaves every later action in force."""

    def __init__(self):
        self.origins, self.edits, self.undone, self.action = {}, [], set(), 1

    def standing(self):
        return [(place, *edit) for place, (action, *edit) in enumerate(self.edits) if action not in self.undone]

    def merges(self):
        """Return where and into what each card is merged. The oldest merge of a circle is void."""
        asked = {id: (place, values[0]) for place, id, edit, values in self.standing() if edit == "merge"}
        merges = {}
        for id, (place, into) in sorted(asked.items(), key=lambda item: -item[1][0]):
            root = into
            while root in merges:
                root = merges[root][1]
            if into and root != id:
                merges[id] = place, into
        return merges

    def card(self, id, without=None, until=float("inf")):
        card = Card(self.origins[id])
        steps = [(place, edit, values) for place, of, edit, values in self.standing() if of == id and edit != "merge"]
        for member, (place, into) in self.merges().items():
            if into == id and member != without:
                steps.append((place, Card.absorb, [self.card(member, without)]))
        for place, edit, values in sorted(steps, key=lambda step: step[0]):
            if place <= until:
                edit(card, *values)
        return card

    def do(self, id, edit, *values):
        """Keep an edit only if it changes something."""
        before = self.card(id)
        if edit != "merge":
            edit(after := deepcopy(before), *values)
        if edit == "merge" or after != before:
            self.edits.append((self.action, id, edit, values))

    def revive(self, id):
        if self.card(id).mark == "rejected":
            self.do(id, Card.set_mark, "candidate")

    def choose(self, id, language, text):
        card = self.card(id)
        if card.usable(language)[:1] != [text] or card.mark == "rejected":
            self.do(id, Card.use, language, text)

    def accept(self, id, shown, firsts, highlighted):
        for language in shown:
            if language in highlighted:
                self.choose(id, language, highlighted[language])
            elif not self.card(id).is_reviewed(language) and firsts[language]:
                self.choose(id, language, firsts[language])
        self.confirm(id)

    def confirm(self, id):
        self.revive(id)
        if self.card(id).status() != "accepted":
            self.do(id, Card.set_mark, "accepted")

    def judge(self, id, language, text, status):
        if status == "accepted":
            self.revive(id)
        self.do(id, Card.judge, language, text, status)

    def allow(self, id, language, text, first):
        if not self.card(id).usable(language):
            self.choose(id, language, first or text)
        self.judge(id, language, text, "accepted")

    def reset(self, id, shown):
        for language in shown:
            self.do(id, Card.reset, language)
        card = self.card(id)
        if card.mark != "accepted" or not any(map(card.is_reviewed, TARGETS)):
            self.do(id, Card.set_mark, "candidate")

    def merge(self, id, other):
        self.revive(id)
        self.do(other, "merge", id)

    def separate(self, id, member, brought):
        """`brought` tells whether the member alone came with a term."""
        merged, before = self.card(id), self.card(id, member, self.merges()[member][0])
        self.do(member, "merge", None)
        for language in merged.accepted:
            rest = self.card(id)
            for text in filter(
                lambda text: brought(language, text), [*rest.accepted[language], *rest.against[language]]
            ):
                self.do(id, Card.judge, language, text, "candidate")
        for language in TARGETS:
            for text in [*merged.accepted[language], *merged.against[language]]:
                verdict, own = merged.verdict(language, text), self.card(member).verdict(language, text)
                if brought(language, text) and (own == "candidate" or verdict == "forbidden"):
                    self.do(member, Card.judge, language, text, verdict)
        self.restore(id, before)

    def restore(self, id, before):
        """A card has again what it had, except that what was forbidden or accepted since stays so."""
        if before.as_is == set(TARGETS):
            self.do(id, Card.keep_as_is, True)
        for language in before.accepted:
            for text in [*before.accepted[language], *before.against[language]]:
                was, now = before.verdict(language, text), self.card(id).verdict(language, text)
                if now != "forbidden" and (now != "accepted" or was == "forbidden"):
                    self.do(id, Card.judge, language, text, was)
        for language in TARGETS:
            if before.accepted[language] and language not in before.as_is:
                self.do(id, Card.promote, language, before.accepted[language][0])
            if language in before.no_term and not self.card(id).is_reviewed(language):
                self.do(id, Card.set_no_term, language)
        if self.card(id).mark != "accepted":
            self.do(id, Card.set_mark, before.mark)
