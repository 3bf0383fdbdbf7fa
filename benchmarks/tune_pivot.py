"""Fit the weights of the default pivot method on Korean and Spanish, and show what its signs add on all directions."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from harness import arguments, print_table, read_table
from scipy.optimize import minimize

from lexiloom.lang.folding import spelling_key
from lexiloom.pivot.combined import SHORTLIST, answer, confidences
from lexiloom.pivot.evidence import Inquiry
from lexiloom.pivot.pivot_corpus import join_halves
from lexiloom.project.building import build
from lexiloom.project.pivoting.lexicon import target_candidates
from lexiloom.project.pivoting.sources import given_sources

TUNED, DIRECTIONS = ("ko-es", "es-ko"), ("ko-fr", "fr-ko", "ko-es", "es-ko")
SINGLE_WEIGHT, PENALTY = 0.4, 2.0
SENSE_SIGNS = ("context", "other sense")


class Trial(NamedTuple):
    inquiry: object
    second: object
    pairs: object
    gold: list
    is_right: np.ndarray
    """For each shortlisted pair."""


def single_words(data, source, target):
    """Return (English word, source, targets) from the two languages' translations of one-word English labels."""
    first, second = (
        {r[0]: r[1] for r in read_table(data / f"software/terms.en-{c}.tsv")[1:]} for c in (source, target)
    )
    return [(w, term, second[w]) for w in first if w in second and " " not in w for term in first[w].split("|")]


def confused(bitexts, words):
    """Make the pivot ambiguous: in both corpora, write each second word as the next rarer one. Return the partners."""
    keys = [bitext.target.read(words)[0] for bitext in bitexts]
    counts = [
        [int(lexicon.role_counts[lexicon.keys == key].sum()) for key in found]
        for lexicon, found in zip((bitext.target.lexicon for bitext in bitexts), keys, strict=True)
    ]
    order = [i for i in np.argsort(counts[1], kind="stable") if min(counts[0][i], counts[1][i]) >= 10]
    couples, changed = list(zip(order[::2], order[1::2], strict=False)), []
    for bitext, found in zip(bitexts, keys, strict=True):
        side = bitext.target
        becomes = np.arange(len(side.text.words), dtype=np.int32)
        for kept, lost in couples:
            becomes[side.lexicon.keys == found[lost]] = np.argmax(side.lexicon.keys == found[kept])
        changed.append(replace(bitext, target=replace(side, text=replace(side.text, ids=becomes[side.text.ids]))))
    return changed, {words[a]: words[b] for couple in couples for a, b in (couple, couple[::-1])}


def try_out(bitexts, gold, workers, components=True):
    first, second = join_halves(*bitexts, workers)
    inquiry = Inquiry(first, given_sources(first, [source for source, _ in gold]), components)
    pairs = inquiry.shortlist(second, target_candidates(second, "wide"), SHORTLIST)
    owners, targets = zip(*((i, t) for i, (_, cell) in enumerate(gold) for t in cell.split("|")), strict=True)
    right = set(zip(owners, second.bitext.source.read(targets)[0].tolist(), strict=True))
    found = zip(pairs.sources.tolist(), pairs.units.keys[pairs.targets].tolist(), strict=True)
    return Trial(inquiry, second, pairs, gold, np.array([pair in right for pair in found]))


def fit(trials, names):
    """Maximise the likelihood of the right targets, or of there being none. `trials` are (weight, trial)."""
    signs = np.vstack([np.column_stack([trial.pairs.signs[name] for name in names]) for _, trial in trials])
    is_right = np.concatenate([trial.is_right for _, trial in trials])
    sources = np.concatenate([trial.pairs.sources + np.int64(n << 32) for n, (_, trial) in enumerate(trials)])
    _, firsts, sources = np.unique(sources, return_index=True, return_inverse=True)
    worth = np.concatenate([np.full(len(trial.is_right), weight) for weight, trial in trials])[firsts]
    has_right, is_bias = np.bincount(sources, is_right) > 0, np.array(names) == "bias"
    means, scales = np.where(is_bias, 0, signs.mean(0)), np.where(is_bias, 1, signs.std(0))
    signs = (signs - means) / scales

    def loss(weights):
        odds, pulled = np.exp(signs @ weights), weights * ~is_bias
        total, right = np.bincount(sources, odds) + 1, np.where(has_right, np.bincount(sources, odds * is_right), 1)
        slope = signs.T @ (worth[sources] * odds * (1 / total[sources] - is_right / right[sources]))
        return worth @ np.log(total / right) + PENALTY * pulled @ pulled, slope + 2 * PENALTY * pulled

    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x / scales
    return dict(zip(names, (weights - is_bias * (means @ weights)).round(2).tolist(), strict=True))


def hits(trial, weights, top, wanted=None):
    """Return the percentage of sources with a `wanted` target, by default a right one, in the first `top`."""
    found = answer(trial.inquiry, trial.second, trial.pairs, confidences(trial.pairs, weights), top)
    cells = wanted or [cell for _, cell in trial.gold]
    rights = [set(map(spelling_key, cell.split("|"))) for cell in cells]
    return 100 * np.mean(
        [any(spelling_key(p.target) in r for p in pairs) for pairs, r in zip(found, rights, strict=True)]
    )


def main(data, folder):
    projects = {c: build(data / f"software/pivot/{c}-en.tsv.gz", folder / c, [c, "en"]) for c in ("ko", "fr", "es")}
    terms, plain, singles, ambiguous, decoys = {}, {}, {}, {}, {}
    for direction in DIRECTIONS:
        bitexts, workers = [projects[c].bitext(c, "en") for c in direction.split("-")], projects["ko"].workers
        gold = [row[:2] for row in read_table(data / f"software/pivot/terms.{direction}.tsv")[1:]]
        terms[direction], plain[direction] = try_out(bitexts, gold, workers), try_out(bitexts, gold, workers, False)
        words = single_words(data, *direction.split("-"))
        singles[direction] = try_out(bitexts, [row[1:] for row in words], workers)
        targets = {word: cell for word, _, cell in words}
        bitexts, partners = confused(bitexts, list(targets))
        ambiguous[direction] = try_out(bitexts, [row[1:] for row in words if row[0] in partners], workers)
        decoys[direction] = [targets[partners[word]] for word, *_ in words if word in partners]

    def fitted(multiword, leaving_out=()):
        trials = [(1.0, multiword[d]) for d in TUNED] + [
            (SINGLE_WEIGHT, t[d]) for t in (singles, ambiguous) for d in TUNED
        ]
        return fit(trials, [name for name in terms["ko-es"].pairs.signs if name not in leaving_out])

    weights = fitted(terms)
    no_components, no_sense = fitted(plain, ["components"]), fitted(terms, SENSE_SIGNS)
    print(f"WEIGHTS = {weights}\n")
    rows = [
        [label, *(f"{hits(trials[d], used, 1):.1f} / {hits(trials[d], used, 20):.1f}" for d in DIRECTIONS)]
        for label, trials, used in (
            ("Multi-word terms", terms, weights),
            ("The same, refitted without components", plain, no_components),
            ("Single words", singles, weights),
        )
    ]
    print_table(["First / in 20", *DIRECTIONS], rows)
    rows = [
        [
            label,
            *(f"{hits(ambiguous[d], used, 1):.1f} / {hits(ambiguous[d], used, 1, decoys[d]):.1f}" for d in DIRECTIONS),
        ]
        for label, used in (("Default", weights), ("Refitted without contexts", no_sense))
    ]
    print_table(["First answer right / of the other sense", *DIRECTIONS], rows)


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--projects", type=Path, help="keep the projects here between runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(options.data, options.projects or Path(scratch))
