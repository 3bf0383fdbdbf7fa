"""From the files and folders that a user names to the sources that are read."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.formats import report as reasons
from lexiloom.formats.decoding import read_head
from lexiloom.formats.delimited import looks_delimited
from lexiloom.formats.encodings import still_needed
from lexiloom.formats.listing import list_files
from lexiloom.formats.pairing import language_of_suffix, languages_by_role, name_files
from lexiloom.formats.readers.keyed.bundles import find_bundles
from lexiloom.formats.readers.options import ReadOptions
from lexiloom.formats.readers.registry import CATALOGUES, DOCUMENTS, KEYED, MULTILINGUAL, UNREAD, InputFormat
from lexiloom.formats.report import Report
from lexiloom.formats.sources import File, Source, SourceKind, read_paragraphs, settle_options
from lexiloom.formats.unpacking import plain_name, plain_suffix
from lexiloom.formats.xml import root_name
from lexiloom.lang.codes import DEFAULT_SOURCE, answering, missing_language

__all__ = ["ReadOptions", "Report", "Source", "check_found", "find_sources", "options_for_rereading", "read_paragraphs"]

_LINES = "lines"
"""The format of `corpus.de`, whose suffix is its language."""
_ALL_LANGUAGES = "xcstrings"
"""The keyed format that has them in one file."""
_BARE_SUFFIXES = ("", ".src", ".source", ".tgt", ".trg", ".target")
_FORMATS: list[tuple[str, InputFormat[Any]]] = [
    *MULTILINGUAL.items(),
    *CATALOGUES.items(),
    *KEYED.items(),
    *DOCUMENTS.items(),
]
_SUFFIXES = {suffix: name for name, format in _FORMATS for suffix in format.suffixes}
_ROOTS = {root: name for name, format in _FORMATS for root in format.roots}
_AS_FAULTS = {reasons.USED_ALONE: reasons.UNTRANSLATED}
_NO_TRANSLATIONS = re.compile(
    r""".*\.(?:png|jpe?g|gif|svg|ico|bmp|tiff?|webp|eps|psd|mp[34]|wav|ogg|mov|avi|mkv|webm|ttf|otf|woff2?
        |css|scss|[cm]?js|map|py|pyc|sh|bat|ps1|c|h|cpp|java|class|jar|dll|exe|so|pot|dtd|xsd|xslt?|log|lock|toml|ini|cfg
        |bak|tmp|sdlproj|in|am|header|sed|sin)
    |(?:linguas|potfiles|make(?:file|vars)|licen[cs]e|copying|authors|changelog|readme|contributing)(?:\.\w+)?
    |thumbs\.db|pom\.xml|(?:package(?:-lock)?|composer|[jt]sconfig(?:\..+)?)\.json""",
    re.IGNORECASE | re.VERBOSE,
)
"""Pictures, sound, code and the files that come with any program."""


def find_sources(inputs: Iterable[StrPath], options: ReadOptions, report: Report) -> list[Source]:
    """Return what there is to read in files and folders: in the order given, and by name within a folder."""
    given = [Path(path) for path in inputs]
    named, wanted = set(given), options.languages or ()
    order = {path: position for position, path in enumerate(_list_files(given, wanted, report))}
    by_format = defaultdict(list)
    for path in order:
        by_format[_format_of(path, wanted, path in named)].append(path)
    for path in by_format.pop(None, []):
        reason = reasons.UNKNOWN_FORMAT if path in named or _may_translate(path) else reasons.NO_TRANSLATIONS
        report.add(reason, path, detail=UNREAD.get(plain_suffix(path), ""))

    def files(names: Iterable[str]) -> list[File]:
        return [File(path, name) for name in names for path in by_format[name]]

    sources = [Source(SourceKind.MULTILINGUAL, (file,), options) for file in files(MULTILINGUAL)]
    sources += [
        Source(SourceKind.CATALOGUES, tuple(group), options) for group in _group(files(CATALOGUES), wanted).values()
    ]
    for bundle in (bundle for name in KEYED for bundle in _bundles(files([name]), wanted, given, report)):
        is_named = any(file.path in named or file.format == _ALL_LANGUAGES for file in bundle)
        sources.append(Source(SourceKind.KEYED, bundle, options, is_named=is_named))
    kinds = [files([_LINES]), files(DOCUMENTS)]
    pairs, alone = ([], _in_one_language(kinds, options, report)) if options.only_language else _pair(kinds, wanted)
    tables = {file: format for file in alone if (format := _table_format(file, options))}
    sources += [Source(SourceKind.MULTILINGUAL, (File(file.path, name),), options) for file, name in tables.items()]
    alone = sorted(set(alone) - set(tables), key=lambda file: order[file.path])
    if len(alone) > 1 and [file.path for file in alone] == given and (group := _pair_as_given(alone, wanted)):
        pairs, alone = [group], []
    pairs, alone = _with_originals(pairs, alone, wanted, report)
    sources += [Source(_kind(group, options), tuple(group), options) for group in pairs]
    unpaired = []
    for file in alone:
        is_note = file.path not in named and (
            not _may_translate(file.path) or (file.format, file.language) == ("markdown", "")
        )
        is_wanted = file.language and options.keeps_untranslated and (not wanted or answering(file.language, wanted))
        if is_wanted and not is_note and (sources or options.only_language):
            unpaired.append(Source(SourceKind.DOCUMENTS, (file,), options))
        else:
            report.add(reasons.NO_TRANSLATIONS if is_note else reasons.UNPAIRED, file.path)
    sources += unpaired

    if not sources:
        if reasons.UNREADABLE in report.places:
            raise LexiloomError(report.places[reasons.UNREADABLE][0])
        if not alone and (unread := next((path for path in order if plain_suffix(path) in UNREAD), None)):
            raise LexiloomError(f"{unread} cannot be read here: {UNREAD[plain_suffix(unread)]}")
        raise LexiloomError(_why_no_sources(given, alone, options, report))
    sources = [replace(s, files=tuple(sorted(s.files, key=lambda file: order[file.path]))) for s in sources]
    sources.sort(key=lambda source: order[source.files[0].path])
    options = settle_options(options, sources, report)
    return [replace(source, options=options, is_only=len(sources) == 1) for source in sources]


def options_for_rereading(inputs: Iterable[StrPath], stored: Mapping[str, Any], given: ReadOptions) -> ReadOptions:
    """Join the options that a project stored with those given now.

    A stored encoding never garbles a file that has since been saved in Unicode, or has joined the others as such.
    """
    old = ReadOptions(**stored)
    own = {file: still_needed(Path(file), name) for file, name in old.file_encodings.items()}
    if old.encoding and not given.encoding:
        overrules = "file_encodings" not in stored  # then, it held whatever a file declared
        for path in _list_files([Path(path) for path in inputs], old.languages or (), Report()):
            format = _format_of(path, old.languages or (), is_named=True)
            name = format and still_needed(path, old.encoding)
            if name != old.encoding or (overrules and format not in (_LINES, "txt", "table")):
                own.setdefault(str(path.resolve()), name)
    return replace(
        old,
        languages=given.languages or old.languages,
        encoding=given.encoding or old.encoding,
        as_documents=given.as_documents or old.as_documents,
        file_encodings={file: name for file, name in own.items() if name} | dict(given.file_encodings),
        keeps_untranslated=given.keeps_untranslated or old.keeps_untranslated,
        columns={**old.columns, **given.columns},
    )


def check_found(options: ReadOptions, report: Report, allow_empty: bool = False) -> None:
    """Call when all sources are read. Refuses a wanted language that none had, and says why if nothing was read.

    `allow_empty` accepts sound files in which nothing is translated yet.
    """
    wanted = options.languages or ()
    is_empty = not report.kept_languages
    if is_empty and reasons.UNREADABLE in report.places:
        raise LexiloomError(report.places[reasons.UNREADABLE][0])
    named = {answering(tag, wanted) for tag in report.languages} if is_empty else set(report.kept_languages)
    if report.languages and (missing := [tag for tag in wanted if tag not in named]):
        found = [tag for tag in report.languages if answering(tag, wanted) not in missing]
        raise missing_language(" or ".join(missing), found)
    if is_empty and not (allow_empty and report.counts and set(report.counts) <= reasons.HARMLESS):
        places = {_AS_FAULTS.get(reason, reason): places for reason, places in report.places.items()}
        why = "; ".join(f"{reason.removeprefix('Skipped, ')} ({own[0]})" for reason, own in places.items())
        if options.only_language:
            raise LexiloomError(f"found no text in {options.only_language}: {why or 'the input is empty'}")
        remedy = _for_one_language(wanted or report.languages) if reasons.USED_ALONE in report.places else ""
        raise LexiloomError(f"found no translations: {why or 'the input has no rows or units'}{remedy}")


def _for_one_language(likely: Sequence[str]) -> str:
    return (
        f". To find the terms of text without a translation, name its one language: -l {[*likely, DEFAULT_SOURCE][0]}"
    )


def _list_files(given: Sequence[Path], wanted: Sequence[str], report: Report) -> list[Path]:
    return list_files(given, report, lambda path: _may_translate(path) and _format_of(path, wanted, is_named=False))


def _may_translate(path: Path) -> bool:
    return not _NO_TRANSLATIONS.fullmatch(plain_name(path))


def _format_of(path: Path, wanted: Sequence[str], is_named: bool) -> str | None:
    suffix = plain_suffix(path)
    name = "po" if suffix == ".pot" and len(wanted) == 1 else _SUFFIXES.get(suffix)
    if (not name or (suffix == ".arb" and not _starts_as_json(path))) and language_of_suffix(path, wanted):
        return _LINES
    if name in (*KEYED, "markdown") and not is_named and not _may_translate(path):
        return None
    if is_named and suffix in _BARE_SUFFIXES:
        name = "txt"
    if suffix in (".xml", ".ts") or name in _ROOTS.values() or (is_named and suffix not in _SUFFIXES):
        try:
            return _ROOTS.get(root_name(path) or "", name)
        except (LexiloomError, OSError):
            return name or next(iter(_ROOTS.values()))  # reading it will say what is wrong
    return name


def _starts_as_json(path: Path) -> bool:
    """`arb` is also a code for Arabic."""
    try:
        return read_head(path).lstrip("\ufeff \t\r\n").startswith(("{", "/"))
    except (LexiloomError, OSError):
        return True


def _bundles(
    files: Sequence[File], wanted: Sequence[str], given: Sequence[Path], report: Report
) -> list[tuple[File, ...]]:
    """Group files of one keyed format. One without a language in its path is read only if it may hold several."""
    if all(file.format == _ALL_LANGUAGES for file in files):
        return [(file,) for file in files]
    formats = {file.path: file for file in files}
    found, rest = find_bundles(list(formats), wanted)
    bundles = [tuple(formats[path]._replace(language=tag) for path, tag in bundle.items()) for bundle in found]
    if list(formats) == list(given) and all(len(bundle) == 1 for bundle in bundles):
        alone = {file.path: file for [file] in bundles}
        if group := _pair_as_given([alone.get(file.path, file) for file in files], wanted):
            return [tuple(group)]
    named = set(given)
    for path in rest:
        if path in named:
            bundles.append((formats[path],))
        else:
            report.add(reasons.NO_TRANSLATIONS, path)
    return bundles


def _group(files: Sequence[File], wanted: Sequence[str]) -> dict[str, list[File]]:
    """Group files by the pattern of their paths. Those without a language in the path come under the empty one."""
    namings = name_files([file.path for file in files], wanted)
    groups = defaultdict(list)
    for file in files:
        pattern, language, _ = namings.get(file.path, ("", "", False))
        groups[pattern.removesuffix(plain_suffix(file.path)) if file.format in CATALOGUES else pattern].append(
            file._replace(language=language)
        )
    return groups


def _pair(kinds: Sequence[Sequence[File]], wanted: Sequence[str]) -> tuple[list[list[File]], list[File]]:
    """Return the groups of files that translate each other, and the files left alone."""
    pairs, alone = [], []
    for group in (group for files in kinds for group in _group(files, wanted).values()):
        versions = list({file.language: file for file in reversed(group)}.values())[::-1]
        if len(versions) > 1:
            pairs.append(versions)
        alone += [file for file in group if len(versions) < 2 or file not in versions]
    return pairs, alone


def _with_originals(
    pairs: list[list[File]], alone: list[File], wanted: Sequence[str], report: Report
) -> tuple[list[list[File]], list[File]]:
    """Join the documents whose paths name no language to their translations, where `-l` says what they must be in."""
    if len(wanted) < 2 or all(file.language for file in alone):
        return pairs, alone
    files = {file.path: file for group in (*pairs, alone) for file in group if file.format in DOCUMENTS}
    groups = [group for group in languages_by_role(list(files), wanted) if _may_translate(next(iter(group)))]
    joined = {path: language for group in groups for path, language in group.items()}
    for path, language in joined.items():
        if not files[path].language:
            report.add(reasons.ASSUMED_LANGUAGE, path, detail=language)
    pairs = [group for group in pairs if not any(file.path in joined for file in group)]
    pairs += [[files[path]._replace(language=language) for path, language in group.items()] for group in groups]
    return pairs, [file for file in alone if file.path not in joined]


def _table_format(file: File, options: ReadOptions) -> str | None:
    """A document without a counterpart may hold its translation itself."""
    if file.format == "docx":
        from lexiloom.formats.readers.word_table import is_bilingual

        return "word table" if is_bilingual(file.path, by_roles=not options.only_language) else None
    return "table" if file.format == "txt" and looks_delimited(file.path) else None


def _in_one_language(kinds: Sequence[Sequence[File]], options: ReadOptions, report: Report) -> list[File]:
    """Return the files to read. A code in a path may be a word, as in `hr/leave.docx`, unless others differ by it."""
    language, kept = options.only_language, []
    groups = [group for files in kinds for group in _group(files, [language]).values()]
    has_own = any(answering(file.language, [language]) for group in groups for file in group if file.language)
    for group in groups:
        are_codes = has_own or len({file.language for file in group}) > 1
        for file in group:
            if not file.language or answering(file.language, [language]) or not (are_codes or file.format == _LINES):
                kept.append(file._replace(language=language))
            else:
                report.add(reasons.OTHER_LANGUAGE, file.path)
    return kept


def _pair_as_given(files: Sequence[File], wanted: Sequence[str]) -> list[File]:
    """Pair files that the user listed although their names differ: by their codes, or else in the order of `-l`."""
    if len({file.language for file in files}) == 1:  # what they share, such as a folder `hr`, is not their language
        files = [file._replace(language="") for file in files]
    codes = [file.language and (answering(file.language, wanted) if wanted else file.language) for file in files]
    if len(files) > 1 and all(codes) and len(set(codes)) == len(files):
        return list(files)
    if len(files) == len(wanted) and all(
        f.language == "" or code == tag for f, code, tag in zip(files, codes, wanted, strict=True)
    ):
        return [file._replace(language=tag) for file, tag in zip(files, wanted, strict=True)]
    return []


def _kind(group: Sequence[File], options: ReadOptions) -> SourceKind:
    if options.as_documents or any(file.format not in (_LINES, "txt") for file in group):
        return SourceKind.DOCUMENTS
    if all(file.format == _LINES or plain_suffix(file.path) in _BARE_SUFFIXES for file in group):
        return SourceKind.LINES
    wanted = options.languages or ()
    stems = [Path(plain_name(file.path)).stem for file in group]
    like_corpora = (
        language_of_suffix(Path(f"x.{stem}"), wanted) or stem.lower() in ("source", "target", "src", "tgt")
        for stem in stems
    )
    return SourceKind.LINES_OR_DOCUMENTS if all(like_corpora) else SourceKind.DOCUMENTS


def _why_no_sources(given: Sequence[Path], alone: Sequence[File], options: ReadOptions, report: Report) -> str:
    if language := options.only_language:
        others = "".join(
            f" ({path} is taken to be in another)" for path in report.places.get(reasons.OTHER_LANGUAGE, ())[:1]
        )
        return (
            f"found no text in the language {language} in {', '.join(map(str, given[:3]))}{others}: "
            "give documents, such as Word, PDF, HTML or text files, or files for translation"
        )
    if alone:
        read_as = "".join(f" ({file.path} is taken to be in {file.language})" for file in alone[:2] if file.language)
        may_name = not options.languages and len(alone) > 1 and not all(file.language for file in alone)
        return (
            f"{alone[0].path} has no counterpart in another language{read_as}: "
            f"{'name the languages with -l, the source first, or ' * may_name}give both, with a language code in "
            "each name or folder, as in corpus.en and corpus.de, or report_en.docx and report_de.docx"
        ) + _for_one_language(
            [*filter(None, [alone[0].language]), *(options.languages or ())]
        ) * options.keeps_untranslated
    return (
        f"found nothing to read in {', '.join(map(str, given[:3])) or 'the input'}: give a memory (TMX, XLIFF, "
        "SDLTM), a table, patents, or documents or a program's strings with a language code in each name or folder"
    )
