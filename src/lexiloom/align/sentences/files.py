"""Aligning two files, as `lexiloom align-sentences` does."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from lexiloom.align.sentences.aligner import align_sentences
from lexiloom.align.sentences.documents import align_documents, log_losses
from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.core.workers import Threads, Workers
from lexiloom.formats.batches import in_batches
from lexiloom.formats.cleaning import clean
from lexiloom.formats.decoding import read_lines
from lexiloom.formats.inputs import ReadOptions, read_paragraphs
from lexiloom.formats.memories import choose_format, write_batches
from lexiloom.formats.outputs import replacing
from lexiloom.formats.pairing import name_files
from lexiloom.formats.readers.registry import DOCUMENTS
from lexiloom.formats.segments import Document, Segment
from lexiloom.formats.unpacking import plain_suffix
from lexiloom.formats.writers.heading import Heading
from lexiloom.formats.writers.table import TABLE_FORMATS, write_table
from lexiloom.lang.codes import answering

FORMATS = ("tmx", *TABLE_FORMATS, "beads")


def align_files(
    source: StrPath,
    target: StrPath,
    output: StrPath,
    languages: Sequence[str] | None = None,
    *,
    format: str | None = None,
    min_confidence: float = 0.0,
    encoding: str | None = None,
    workers: Workers | None = None,
) -> int:
    """Write the aligned sentences of two documents as TMX, a table or beads, and return the number of pairs."""
    paths, output, options = [Path(source), Path(target)], Path(output), ReadOptions(languages, encoding)
    if format and format.lower() not in FORMATS:
        raise LexiloomError(f"--format {format}: choose one of {', '.join(FORMATS)}")
    files = dict(zip(_languages_of(paths, options.languages or ()), paths, strict=True))
    if (format or plain_suffix(output)[1:]).lower() == "beads":
        return _write_beads(files, output, min_confidence, encoding, workers or Threads())
    format, order = choose_format(output, format), list(options.languages or files)
    paragraphs = {tag: _with_text(path, read_paragraphs(path, encoding)) for tag, path in files.items()}
    counts = Counter[str]()
    scored = align_documents([Document(paragraphs)], order, workers or Threads(), counts, min_confidence)
    pairs = [(segment.texts, f"{confidence:.3f}") for segment, confidence in scored]
    log_losses(counts)
    if format == "tmx":
        segments = (Segment(texts, label=f"confidence {confidence}") for texts, confidence in pairs)
        write_batches(in_batches(segments), output, order, format, paths)
    else:
        rows = ([*(texts.get(tag, "") for tag in order), confidence] for texts, confidence in pairs)
        write_table([*order, Heading("confidence", numeric=True)], rows, output, paths, format, quoted=False)
    return len(pairs)


def _write_beads(files: dict[str, Path], output: Path, least: float, encoding: str | None, workers: Workers) -> int:
    for path in files.values():
        if any(plain_suffix(path) in reader.suffixes for name, reader in DOCUMENTS.items() if name != "txt"):
            raise LexiloomError(f"{path} has no lines to number: give a sentence a line, or use --format tsv")
    source, target = (_with_text(path, list(read_lines(path, encoding))) for path in files.values())
    with replacing(output, files.values()) as temporary, temporary.open("w", encoding="utf-8", newline="\n") as file:
        beads = [bead for bead in align_sentences(source, target, list(files), workers) if bead.confidence >= least]
        for rows, columns, confidence in beads:
            file.write(f"{','.join(map(str, rows))}\t{','.join(map(str, columns))}\t{confidence:.3f}\n")
    return sum(bool(bead.source and bead.target) for bead in beads)


def _languages_of(paths: Sequence[Path], wanted: Sequence[str]) -> Sequence[str]:
    """The files are in the order of `wanted`, unless both their names say otherwise."""
    if len(wanted) > 2:
        raise LexiloomError(f"-l {','.join(wanted)}: name two languages, or use `lexiloom convert` to align more")
    named = [language for _, language, _ in name_files(paths, wanted).values()]
    if wanted:
        return wanted[::-1] if [answering(tag, wanted) for tag in named] == [wanted[1], wanted[0]] else wanted
    if len(set(named)) < 2:
        raise LexiloomError(
            f"the names {paths[0]} and {paths[1]} do not tell their languages: give them, as in -l de,fr"
        )
    return named


def _with_text(path: Path, lines: list[str]) -> list[str]:
    if not any(map(clean, lines)):
        raise LexiloomError(f"{path} has no text to align: check the file")
    return lines
