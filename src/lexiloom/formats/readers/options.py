"""What the user says about how to read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.encodings import Encodings
from lexiloom.lang.codes import DEFAULT_SOURCE, require, split_languages


@dataclass(frozen=True)
class ReadOptions:
    languages: Sequence[str] | None = None
    """The languages to keep, in any spelling. They become a tuple of tags, which are the keys of the segments.

    `de=German (final)` also chooses a table's column.
    """
    encoding: str | None = None
    """For the files that do not state theirs. `old.csv=cp1252` is for one file, and moves to `file_encodings`."""
    as_documents: bool = False
    """Align the sentences of line-aligned files, instead of trusting their lines."""
    any_script: Sequence[str] = ()
    """Those of `languages` that take text in any script. `find_sources` works out this and the next two."""
    catalogue_source: str = DEFAULT_SOURCE
    """The source language of catalogues that do not state it."""
    catalogue_languages: Sequence[str] = ()
    """Those of `languages` that a catalogue's path names. One that names none is not taken to be in them."""
    file_encodings: Mapping[str, str] = field(default_factory=dict, hash=False)
    """By path."""
    columns: Mapping[str, str] = field(default_factory=dict, hash=False)
    """For a language, the heading or number of its column."""
    keeps_untranslated: bool = False
    """Keep the source language's text that has no translation, and documents without a counterpart. Then one language
    is enough."""

    def __post_init__(self) -> None:
        names = split_languages(self.languages)
        tags = tuple(map(require, names))
        if tags and len(set(tags)) < max(len(tags), 1 if self.keeps_untranslated else 2):
            raise LexiloomError(f"-l {','.join(names)}: name two or more different languages, as in -l en,de")
        columns = {tag: name.partition("=")[2].strip() for tag, name in zip(tags, names, strict=True) if "=" in name}
        default, by_file = Encodings.parse(self.encoding)
        resolved = {str(Path(file).resolve()): name for file, name in self.file_encodings.items()}
        object.__setattr__(self, "languages", tags or None)
        object.__setattr__(self, "encoding", default)
        object.__setattr__(self, "any_script", tuple(self.any_script))
        object.__setattr__(self, "catalogue_languages", tuple(self.catalogue_languages))
        object.__setattr__(self, "file_encodings", {**resolved, **by_file})
        object.__setattr__(self, "columns", {**self.columns, **columns})

    @property
    def only_language(self) -> str:
        """The language, if just one is read."""
        return self.languages[0] if self.languages and len(self.languages) == 1 else ""

    def encoding_of(self, path: Path) -> str | None:
        return Encodings(self.encoding, self.file_encodings).of(path)
