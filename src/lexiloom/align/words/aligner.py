"""Training a word aligner, and linking words with it."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.align.links import Links
from lexiloom.core.arrays import Array, ArrayWriter, Bools, Floats, Ids, Offsets, cut_blocks, offsets_of
from lexiloom.core.kernels import kernel, subkernel
from lexiloom.core.progress import track
from lexiloom.core.workers import Workers
from lexiloom.corpus.tokens import Tokens

MAX_LENGTH = 1024
BAND = 7
SLOT = np.dtype([("key", np.int64), ("count", np.float32)])


class Model(NamedTuple):
    source: dict[str, int]
    target: dict[str, int]
    table: Array
    source_counts: Array
    target_counts: Array
    stems: dict[str, int]


class Translations(NamedTuple):
    source: Ids
    target: Ids
    counts: Floats


def translations(source: Tokens, target: Tokens, links: Links) -> Translations:
    """Sum the weights of the links between each two words, which are given as places in the vocabularies."""
    segment = np.repeat(np.arange(len(source)), np.diff(links.offsets))
    left = source.ids[source.offsets[segment] + links.source].astype(np.int64)
    keys, pair = np.unique(left << 32 | target.ids[target.offsets[segment] + links.target], return_inverse=True)
    counts = np.bincount(pair, links.weight).astype(np.float32)
    return Translations((keys >> 32).astype(np.int32), keys.astype(np.int32), counts)


def train(source: Tokens, target: Tokens, workers: Workers, usable: Bools | None = None) -> Model:
    vocabularies = [{w: n for n, w in enumerate(dict.fromkeys(map(str.lower, t.words)), 1)} for t in (source, target)]
    first = max(map(len, vocabularies)) + 1
    stems = {s: n for n, s in enumerate(dict.fromkeys(w[:4] for v in vocabularies for w in v), first)}
    units = [_units(t, v, stems) for t, v in zip((source, target), vocabularies, strict=True)]
    size = first + len(stems)
    counts = [np.zeros((2, size)), np.zeros((2, size))]
    for text, unit, count in zip((source, target), units, counts, strict=True):
        count[:] = np.bincount(unit.ravel(), np.bincount(text.ids, minlength=len(unit)).repeat(2), size)
    model = Model(vocabularies[0], vocabularies[1], np.zeros(2, SLOT), counts[0], counts[1], stems)
    for stage in track((0, 1, 1, 2, 2), "Learning to align words", 5):
        shared = (model.table, *units, _fit(units[0], counts[0]), _fit(units[1], counts[1]), stage)
        table, used = np.zeros(1 << 16, SLOT), 0
        for keys, weights in workers.map(_count, shared, _blocks(source, target, usable)):
            while 2 * (used + len(keys)) > len(table):
                rows, table = table[table["key"] != 0], np.zeros(2 * len(table), SLOT)
                _add(table, rows["key"].copy(), rows["count"].copy())
            used += _add(table, keys, weights)
        rows = table[table["key"] != 0]
        counts[0][1] = np.bincount(rows["key"] >> 32, rows["count"], size)
        counts[1][1] = np.bincount(rows["key"] & 0xFFFFFFFF, rows["count"], size)
        model = model._replace(table=table)
    return model


def link(
    model: Model,
    source: Tokens,
    target: Tokens,
    workers: Workers,
    usable: Bools | None = None,
    folder: Path | None = None,
) -> Links:
    units = _units(source, model.source, model.stems), _units(target, model.target, model.stems)
    shared = (model.table, *units, _fit(units[0], model.source_counts), _fit(units[1], model.target_counts), 3)
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    kinds = zip(Links._fields, (np.int64, np.uint16, np.uint16, np.float32), strict=True)
    writers = [ArrayWriter(folder and folder / f"{name}.npy", kind) for name, kind in kinds]
    writers[0].append(np.zeros(1))
    for links in workers.map(_link, shared, _blocks(source, target, usable)):
        for writer, part in zip(writers, (links.offsets[1:] + writers[1].size, *links[1:]), strict=True):
            writer.append(part)
    return Links(*(writer.finish() for writer in writers))


def _units(text: Tokens, words: dict[str, int], stems: dict[str, int]) -> Ids:
    return np.array([(words.get(w, 0), stems.get(w[:4], 0)) for w in map(str.lower, text.words)], np.int32).reshape(
        -1, 2
    )


def _fit(units: Ids, counts: Array) -> Floats:
    (seen, stem_seen), (linked, stem_linked) = counts[0][units.T] + 0.01, counts[1][units.T]
    unlinked = np.maximum(counts[0] - counts[1], 0.01)
    columns = 0.2 / (linked + 1), 0.8 / (stem_linked + 1), seen / stem_seen, 2 * seen / (counts[0].sum() + 1)
    return np.stack([*columns, 2 * unlinked[units[:, 0]] / unlinked.sum()], 1).astype(np.float32)


def _blocks(source: Tokens, target: Tokens, usable: Bools | None) -> Iterator[tuple[Array, ...]]:
    n, m = np.diff(source.offsets), np.diff(target.offsets)
    wanted = (np.maximum(n, m) <= MAX_LENGTH) & (n * m > 0) & (True if usable is None else usable)
    cells = offsets_of(n * m * wanted)
    for first, stop in cut_blocks(cells, 1 << 18):
        a, b = source.offsets[first : stop + 1], target.offsets[first : stop + 1]
        yield (
            source.ids[a[0] : a[-1]],
            a - a[0],
            target.ids[b[0] : b[-1]],
            b - b[0],
            cells[first : stop + 1] - cells[first],
        )


def _link(shared: tuple, block: tuple) -> Links:
    table, left, right, left_fit, right_fit, stage = shared
    e, e_at, f, f_at, cells = block
    forward, backward = np.empty((2, cells[-1]), np.float32)
    _emit(table, left[e], right[f], left_fit[e], right_fit[f], e_at, f_at, cells, forward, backward)
    jumps = (1 / (1 + np.abs(np.arange(-BAND, BAND + 1) - 1.0)) ** 2).astype(np.float32) / np.float32(2.2)
    _posteriors(forward, right_fit[f, 4] * np.float32(0.05), e_at, f_at, cells, jumps, stage)
    _posteriors(backward, left_fit[e, 4] * np.float32(0.05), f_at, e_at, cells, jumps, stage)
    links = Links(np.zeros(len(cells), np.int64), *np.empty((2, cells[-1]), np.uint16), np.empty(cells[-1], np.float32))
    _agree(forward, backward, e_at, f_at, cells, stage, links)
    return links._replace(**{name: getattr(links, name)[: links.offsets[-1]].copy() for name in Links._fields[1:]})


def _count(shared: tuple, block: tuple) -> tuple[Offsets, Floats]:
    links = _link(shared, block)
    sizes = np.diff(links.offsets)
    left = shared[1][block[0][block[1][:-1].repeat(sizes) + links.source]].astype(np.int64)
    right = shared[2][block[2][block[3][:-1].repeat(sizes) + links.target]]
    return (left << 32 | right).ravel(), links.weight.repeat(2)


@subkernel
def _slot(table: Array, key: int) -> int:
    mask = len(table) - 1
    at = (key * -0x61C8864680B583EB >> 34) & mask
    while (table[at].key != key) & (table[at].key != 0):
        at = (at + 1) & mask
    return at


@kernel
def _add(table: Array, keys: Offsets, weights: Floats) -> int:
    added = 0
    for k in range(len(keys)):
        row = table[_slot(table, keys[k])]
        added += row.key == 0
        row.key = keys[k]
        row.count += weights[k]
    return added


@kernel
def _emit(table, e, f, e_fit, f_fit, e_at, f_at, cells, forward, backward):
    for s in range(len(cells) - 1):
        if cells[s] == cells[s + 1]:
            continue
        n, m = e_at[s + 1] - e_at[s], f_at[s + 1] - f_at[s]
        for j in range(m):
            for i in range(n):
                a, b = e_at[s] + i, f_at[s] + j
                word = np.float32(0)
                stem = table[_slot(table, e[a, 1] << 32 | f[b, 1])].count
                if stem > 0:
                    word = table[_slot(table, e[a, 0] << 32 | f[b, 0])].count
                    word *= word / (word + np.float32(4))
                    stem *= stem / (stem + np.float32(4))
                same = 0.6 * (e[a, 1] == f[b, 1] and e[a, 1] > 0)
                forward[cells[s] + j * n + i] = (
                    word * e_fit[a, 0] + (stem * e_fit[a, 1] + same) * f_fit[b, 2] + 0.003 * f_fit[b, 3]
                )
                backward[cells[s] + i * m + j] = (
                    word * f_fit[b, 0] + (stem * f_fit[b, 1] + same) * e_fit[a, 2] + 0.003 * e_fit[a, 3]
                )


@kernel
def _posteriors(planes, null, e_at, f_at, cells, jumps, stage):
    for s in range(len(cells) - 1):
        if cells[s] == cells[s + 1]:
            continue
        n, m = e_at[s + 1] - e_at[s], f_at[s + 1] - f_at[s]
        emit = planes[cells[s] : cells[s + 1]]
        if stage < 2:
            for j in range(m):
                total = stage * null[f_at[s] + j] * n / 2
                for i in range(n):
                    emit[j * n + i] /= 1 + 25 * ((i + 0.5) / n - (j + 0.5) / m) ** 2
                    total += emit[j * n + i]
                for i in range(n):
                    emit[j * n + i] /= total
            continue
        alpha, scale = np.empty(n * m, np.float32), np.empty(m, np.float32)
        state, moved = np.zeros(n + 2 * BAND, np.float32), np.zeros(n + 2 * BAND, np.float32)
        state[BAND - 1] = 1
        for j in range(m):
            total = 0.0
            for i in range(n):
                arrived = np.float32(0.002)
                for d in range(2 * BAND + 1):
                    arrived += state[i + d] * jumps[2 * BAND - d]
                alpha[j * n + i] = arrived * emit[j * n + i]
                moved[i] = alpha[j * n + i] + state[i + BAND] * null[f_at[s] + j]
                total += moved[i]
            scale[j], state[BAND - 1] = 1 / total, 0
            for i in range(n):
                state[i + BAND] = moved[i] * scale[j]
        for i in range(n):
            moved[i] = 1
        for j in range(m - 1, -1, -1):
            total = 0.0
            for i in range(n):
                moved[i] *= scale[j]
                state[i + BAND] = moved[i] * emit[j * n + i]
                total += state[i + BAND]
                emit[j * n + i] = alpha[j * n + i] * moved[i]
            for i in range(n):
                arrived = np.float32(0.002 * total)
                for d in range(2 * BAND + 1):
                    arrived += state[i + d] * jumps[d]
                moved[i] = arrived + moved[i] * null[f_at[s] + j]


@kernel
def _agree(forward, backward, e_at, f_at, cells, stage, links):
    k = 0
    for s in range(len(cells) - 1):
        n, m = e_at[s + 1] - e_at[s], f_at[s + 1] - f_at[s]
        for i in range(n if cells[s] < cells[s + 1] else 0):
            for j in range(m):
                a, b = forward[cells[s] + j * n + i], backward[cells[s] + i * m + j]
                weight = min(0.6 * (a + b), 1) if stage == 3 else a * b if stage == 2 else np.sqrt(a * b)
                if weight > (0.1 if stage == 3 else 0.08 if stage == 1 else 0.04):
                    links.source[k], links.target[k], links.weight[k] = i, j, weight
                    k += 1
        links.offsets[s + 1] = k
