"""fast_align's file of parameters: a word, a translation, and the log of its probability.

It lacks the frequencies and the word order that aligning takes, so the model is kept beside it.
"""

import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from lexiloom.align.words.file_kinds import FileKind, kind_of
from lexiloom.align.words.model import Model
from lexiloom.align.words.vocabulary import Vocabulary, fold
from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import hash_file
from lexiloom.corpus.tokens import Tokens
from lexiloom.formats.outputs import replacing, writing
from lexiloom.formats.zips import ZIP_ERRORS

_NO_WORD = "<eps>"


def save_table(path: Path, model: Model, texts: tuple[Tokens, Tokens], reverse: bool, beam: float) -> None:
    """Write P(target | source), or the reverse, down to each word's highest probability to the power of -`beam`."""
    with writing(path) as file:
        file.writelines(_rows(model, texts, reverse, beam))
    if path.is_file() and not path.is_relative_to("/dev"):
        with replacing(model_beside(path)) as temporary:
            model.save(temporary)
            with zipfile.ZipFile(temporary, "a") as archive:
                archive.comment = hash_file(path).encode()


def model_beside(table: Path) -> Path:
    return table.with_name(f"{table.name}.model")


def has_model(table: Path) -> bool:
    """Whether the model beside a table was saved with this very table."""
    with suppress(*ZIP_ERRORS, FileNotFoundError), zipfile.ZipFile(model_beside(table)) as archive:
        return archive.comment == hash_file(table).encode()
    return False


def load_model(path: Path) -> Model:
    """Load a model, given its own file or its table."""
    if path.is_file() and has_model(path):
        return Model.load(model_beside(path))
    if kind_of(path) is FileKind.TABLE:
        raise LexiloomError(
            f"{path} is fast_align's own table, was edited, or has lost its {model_beside(path).name}: "
            "keep it, and train again with `lexiloom align -i CORPUS -p NEW_FILE`"
        )
    return Model.load(path)


def _rows(model: Model, texts: tuple[Tokens, Tokens], reverse: bool, beam: float) -> Iterator[str]:
    sides = [(model.source, texts[0], model.translations.source), (model.target, texts[1], model.translations.target)]
    (given, given_text, rows), (made, made_text, columns) = reversed(sides) if reverse else sides
    counts, no_word = model.translations.counts.astype(float), len(given.words)
    unlinked = made.frequencies - np.bincount(columns, counts, len(made.words))
    stray = np.flatnonzero(unlinked > 0)
    rows, columns = np.append(rows, np.full(len(stray), no_word)), np.append(columns, stray)
    counts = np.append(counts, unlinked[stray])

    logs, best = np.log(counts / np.bincount(rows, counts)[rows]), np.full(no_word + 1, -np.inf)
    np.maximum.at(best, rows, logs)
    kept = np.flatnonzero(logs >= -beam * best[rows])
    kept = kept[np.lexsort((-logs[kept], rows[kept]))]
    words, translations = [*_spellings(given, given_text), [_NO_WORD]], _spellings(made, made_text)
    for row, column, log in zip(rows[kept].tolist(), columns[kept].tolist(), logs[kept].tolist(), strict=True):
        yield from (f"{word}\t{translations[column][0]}\t{log:g}\n" for word in words[row])


def _spellings(vocabulary: Vocabulary, text: Tokens) -> list[list[str]]:
    """The model ignores case, and a reader of the table does not. List how the text has each word, commonest first."""
    _, places = fold(text.words, vocabulary.words)
    spellings: list[list[str]] = [[] for _ in vocabulary.words]
    for written in np.argsort(-np.bincount(text.ids), kind="stable").tolist():
        if places[written] < len(spellings):
            spellings[places[written]].append(text.words[written])
    return [written or [folded] for written, folded in zip(spellings, vocabulary.words, strict=True)]
