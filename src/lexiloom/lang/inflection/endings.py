"""What a word's last letters say about it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from math import log

LONGEST_ENDING = 8
_START = "^"
_SMOOTHING = 1.5
_MOST_LABELS, _LEAST_SHARE = 6, 0.004
_WORTH_KEEPING = 0.12  # by how much an ending must change some label's probability from that of a shorter one

LabelScores = Mapping[str, float]
"""Labels with the logarithms of their probabilities, likeliest first."""


class Endings(dict[str, LabelScores]):
    """The scores of some labels after each telling ending."""

    def scores(self, word: str) -> LabelScores:
        """Go by the longest known ending."""
        word, get = (_START + word)[-LONGEST_ENDING:], self.get
        for start in range(len(word) + 1):
            if found := get(word[start:]):
                return found
        return {}

    @classmethod
    def fit(cls, examples: Iterable[tuple[str, str]]) -> "Endings":
        """Learn from words and their labels, smoothing each ending with the next shorter (Witten and Bell 1991).

        A label that is an edit counts only for the endings that hold what it removes.
        """
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for word, label in examples:
            word = (_START + word)[-LONGEST_ENDING:]
            for size in range(max(label.find(">"), 0), len(word) + 1):
                counts[word[len(word) - size :]][label] += 1
        table, shares, shown = cls(), dict[str, dict[str, float]](), dict[str, dict[str, float]]()
        for ending in sorted(counts, key=lambda ending: (len(ending), ending)):
            shorter = next((ending[start:] for start in range(1, len(ending) + 1) if ending[start:] in shares), "")
            own, prior, before = counts[ending], shares.get(shorter, {}), shown.get(shorter, {})
            weight = _SMOOTHING * len(own) * bool(prior)
            total = own.total() + weight
            mixed = {label: (own[label] + weight * prior.get(label, 0)) / total for label in (*own, *prior)}
            likeliest = sorted(mixed.items(), key=lambda item: -item[1])[:_MOST_LABELS]
            shares[ending] = {label: share for label, share in likeliest if share >= _LEAST_SHARE}
            shown[ending] = before
            if any(abs(share - before.get(label, 0)) > _WORTH_KEEPING for label, share in shares[ending].items()):
                shown[ending] = shares[ending]
                table[ending] = {label: round(log(share), 1) for label, share in shares[ending].items()}
        return table


UNCHANGED = ">"


def edit_between(word: str, form: str) -> str:
    """Return the change of ending that makes one word of another, as "old>new"."""
    shared = next((i for i, (a, b) in enumerate(zip(word, form, strict=False)) if a != b), min(len(word), len(form)))
    return f"{word[shared:]}>{form[shared:]}"


def edited(word: str, edit: str) -> str:
    old, _, new = edit.partition(">")
    return word[: len(word) - len(old)] + new
