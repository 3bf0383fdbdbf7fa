"""A project folder. What it lacks is derived from its segments on first need, and kept.

The code that makes a stage is imported only then, since it brings Numba with it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from lexiloom.align.links import Links
from lexiloom.core.arrays import Bools, load_array
from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.core.workers import Threads, Workers
from lexiloom.corpus.memory import Memory
from lexiloom.corpus.text import Text
from lexiloom.curation.curated import DecidedTermbase
from lexiloom.curation.decisions import Decisions
from lexiloom.formats.report import Report
from lexiloom.lang.codes import resolve
from lexiloom.lang.registry import language_of
from lexiloom.project.manifest import Manifest
from lexiloom.project.methods import methods
from lexiloom.project.stages import Stages
from lexiloom.project.whereabouts import relocated
from lexiloom.screening.verdicts import Fault, Verdicts
from lexiloom.terms.findings.whole import WholeTermbase
from lexiloom.terms.lexicon import Lexicon
from lexiloom.terms.termbase import Termbase
from lexiloom.terms.vocabulary import build_lexicon
from lexiloom.text.encoder import Encode, KeptVectors

if TYPE_CHECKING:
    from lexiloom.terms.spans import Side
    from lexiloom.terms.translations import Bitext

_LARGE_CORPUS = 50_000  # segments; from here on, a term must occur three times and not just twice


class Project:
    """The project in a folder, as it was when it was opened. `workers` do any work that is still to do."""

    def __init__(
        self,
        path: StrPath,
        workers: Workers | None = None,
        manifest: Manifest | None = None,
        stages: Stages | None = None,
    ) -> None:
        self.path, self.workers = Path(path), workers or Threads()
        self.manifest = manifest or Manifest.read(self.path)
        self.stages = stages or Stages(self.path)
        self._texts: dict[str, Text] = {}
        self._lexicons: dict[str, Lexicon] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """A helper process opens the project for itself."""
        return Project, (self.path, None, self.manifest)

    def __fspath__(self) -> str:
        """A project serves wherever its path does."""
        return str(self.path)

    @property
    def languages(self) -> list[str]:
        return self.manifest.languages

    @property
    def input_files(self) -> list[StrPath]:
        """The files that were read or imported, which no output may replace."""
        files: list[StrPath] = []
        for part in self.manifest.parts:
            files += map(Path, part.hashes | relocated(part, self.path).hashes)
        with Decisions(self.path) as decisions:
            return [*files, *decisions.imported_files()]

    @cached_property
    def memory(self) -> Memory:
        """The segments, as they were read."""
        folder = self.stages.folder / self.manifest.memory
        if not self.stages.is_whole(folder):
            raise LexiloomError(f"{folder} is missing or damaged: run `lexiloom build -o {self.path}`")
        return Memory.load(folder)

    @property
    def report(self) -> Report:
        """What was read, and what was skipped."""
        report = Report()
        for part in self.manifest.parts:
            report.merge(Report.from_json(self.stages.notes(part.stage)))
        return report

    @property
    def min_count(self) -> int:
        return self.manifest.min_count or (2 if len(self.memory) < _LARGE_CORPUS else 3)

    @property
    def settings(self) -> list[str]:
        """What the termbase depends on, besides the text."""
        return [methods("terms"), f"min-count {self.min_count}", f"encoder {self.manifest.encoder}"]

    @cached_property
    def encode(self) -> Encode | None:
        """The project's sentence encoder, if it has one."""
        return KeptVectors(model, self.stages.folder / "vectors") if (model := self.manifest.encoder) else None

    def choose(self, languages: Sequence[str] | None) -> list[str]:
        """Turn languages in any spelling into the project's own. None is all of them."""
        return resolve(languages, self.languages) if languages else self.languages

    def require_translations(self) -> None:
        if len(self.languages) == 1:
            raise LexiloomError(f"{self.path} has only {self.languages[0]}: this needs a project with translations")

    def choose_pair(self, languages: Sequence[str] | None) -> tuple[str, str]:
        """Return a source and a target language. They may be left out if the project has only two."""
        chosen = self.choose(languages)
        self.require_translations()
        if len(chosen) != 2:
            example = ",".join(self.languages[:2])
            raise LexiloomError(f"name a source and a target language from {', '.join(self.languages)}: -l {example}")
        return chosen[0], chosen[1]

    def text(self, language: str) -> Text:
        """Return a language's tagged tokens."""

        def make(folder: Path) -> None:
            from lexiloom.corpus.encode import encode

            encode(self.memory.texts[language], language, self.workers, folder)

        if language not in self._texts:
            folder = self.derive("text", [language], make)
            self._texts[language] = Text.load(folder, language, self.memory.texts[language])
        return self._texts[language]

    def teacher(self, language: str) -> str | None:
        """Return the language that one without a tagger learns its tags from, if it has one."""
        tagged = [other for other in self.languages if language_of(other).is_tagged]
        if language_of(language).is_tagged or not tagged:
            return None
        return tagged[0] if tagged[0] == self.languages[0] else max(tagged, key=self.memory.coverage.__getitem__)

    def tagged_text(self, language: str) -> Text:
        """Return a language's tokens, with the tags that it learns from its teacher if it has one."""
        teacher = self.teacher(language)
        if not teacher:
            return self.text(language)

        def make(folder: Path) -> None:
            from lexiloom.project.derivation import make_tags

            make_tags(self.text(language), self.text(teacher), self.links(language, teacher)[0], folder)

        folder = self.derive("tags", [language, teacher], make)
        tags, features = (load_array(folder / f"{name}.npy") for name in ("tags", "features"))
        return replace(self.text(language), tags=tags, features=features)

    def links(self, source: str, target: str) -> tuple[Links, Bools]:
        """Return the word links of two languages, and which segments have them: see `usable_segments`."""
        first, second = sorted((source, target))  # one alignment serves both directions

        def make(folder: Path) -> None:
            from lexiloom.project.derivation import make_links

            make_links(self.text(first), self.text(second), self.memory, self.workers, folder)

        folder = self.derive("links", [first, second], make)
        links = Links.load(folder)
        return links if first == source else links.reversed(), load_array(folder / "usable.npy")

    def verdicts(self, source: str, target: str) -> Verdicts:
        """Return what is wrong with each segment of two languages, which are in alphabetical order there."""
        pair = sorted((source, target))

        def make(folder: Path) -> None:
            from lexiloom.screening.judging import judge

            judge(self.side(pair[0]), self.side(pair[1]), *self.links(*pair), self.workers).save(folder)

        needs = [self.memory.digests[language] for own in pair for language in self.lexicon_sources(own)]
        return Verdicts.load(self.derive("audit", pair, make, needs))

    def evidence(self, source: str, target: str) -> tuple[Links, Bools]:
        """Return the word links of two languages, and which segments count as evidence for the pair."""
        links, usable = self.links(source, target)
        return links, usable & (self.verdicts(source, target).faults == Fault.NONE)

    def untranslated(self, language: str) -> Bools:
        """Mark the segments of a language that count although no other language of the project has them."""
        from lexiloom.project.untranslated import untranslated_segments

        others = [other for other in self.languages if other != language]
        return untranslated_segments(self.text(language), self.memory, others)

    def lexicon(self, language: str) -> Lexicon:
        """Return the dictionary forms of a language's words."""
        if language not in self._lexicons:
            lexicon = Lexicon.load(self.derive_lexicon(language), language)
            if not (language_of(language).is_tagged or self.teacher(language)):
                from lexiloom.terms.projection import guess_roles

                lexicon = guess_roles(self.text(language), lexicon)
            self._lexicons[language] = lexicon
        return self._lexicons[language]

    def derive_lexicon(self, language: str) -> Path:
        return self.derive(
            "words", self.lexicon_sources(language), lambda into: build_lexicon(self.tagged_text(language)).save(into)
        )

    def lexicon_sources(self, language: str) -> list[str]:
        return [language, *filter(None, [self.teacher(language)])]

    def side(self, language: str) -> "Side":
        """Return a language's text with its dictionary forms."""
        from lexiloom.terms.spans import Side

        return Side(self.tagged_text(language), self.lexicon(language))

    def bitext(self, source: str, target: str) -> "Bitext":
        from lexiloom.terms.translations import Bitext

        return Bitext(self.side(source), self.side(target), *self.evidence(source, target))

    def termbase(self, languages: Sequence[str] | None = None) -> DecidedTermbase:
        """Return the termbase with its decisions, headed by the first of `languages`."""
        return DecidedTermbase(self.extracted(languages, whole=True), self.path)

    def extracted(self, languages: Sequence[str] | None = None, *, whole: bool = False) -> Termbase:
        """Return the termbase as it was extracted, headed by the first of `languages`, without any decisions.

        With `whole`, its terms have their `found` details: variants, grammar, a context and a definition.
        """
        chosen = self.choose(languages)
        witnesses = self.languages if chosen[0] == self.languages[0] else chosen
        if chosen[0] != self.languages[0] and len(witnesses) == 1:
            witnesses = [*witnesses, self.languages[0]]

        def extract(folder: Path) -> None:
            from lexiloom.project.derivation import make_termbase

            source, *targets = witnesses
            bitexts = [self.bitext(source, target) for target in targets]
            side, alone = self.side(source), self.untranslated(source)
            make_termbase(side, bitexts, alone, self.min_count, self.workers, folder, self.encode)

        folder = self.derive("terms", witnesses, extract, self._termbase_needs)
        termbase = Termbase.load(folder, witnesses, self.memory, self.text)
        if whole:
            termbase = WholeTermbase.of(termbase, self.derive_stated(witnesses), self.derive_inferred(witnesses))
        return termbase.only(chosen)

    def derive_stated(self, languages: Sequence[str]) -> Path:
        def make(folder: Path) -> None:
            from lexiloom.terms.findings.finding import listed_terms, write_stated

            termbase = self.extracted(languages)
            write_stated(termbase, listed_terms(termbase, self.tagged_text, self.lexicon), folder)

        return self.derive("stated", languages, make, self._termbase_needs)

    def derive_inferred(self, languages: Sequence[str]) -> Path:
        def make(folder: Path) -> None:
            from lexiloom.terms.findings.finding import listed_terms, write_inferred

            termbase = self.extracted(languages)
            write_inferred(termbase, listed_terms(termbase, self.tagged_text, self.lexicon), folder, self.encode)

        return self.derive("inferred", languages, make, self._termbase_needs)

    @property
    def has_termbase(self) -> bool:
        return self.has("terms", self.languages, self._termbase_needs)

    @property
    def _termbase_needs(self) -> list[str]:
        return [*self.settings, *self.memory.digests.values()]

    def derive(
        self, kind: str, languages: Sequence[str], make: Callable[[Path], object], needs: Sequence[str] = ()
    ) -> Path:
        """Return the folder of a stage that is made from the text of some languages, and what else it `needs`."""
        return self.stages.get(*self._stage(kind, languages, needs), make)

    def has(self, kind: str, languages: Sequence[str], needs: Sequence[str] = ()) -> bool:
        """Tell whether `derive` has nothing left to do."""
        return self.stages.is_whole(self.stages.path(*self._stage(kind, languages, needs)))

    def _stage(self, kind: str, languages: Sequence[str], needs: Sequence[str] = ()) -> tuple[str, list[str]]:
        texts = [self.memory.digests[language] for language in languages]
        return "-".join([kind, *languages]), [methods(kind), *texts, *needs]


def as_project(project: Project | StrPath) -> Project:
    return project if isinstance(project, Project) else Project(project)
