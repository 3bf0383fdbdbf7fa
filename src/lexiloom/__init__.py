"""Translations in, terminology out.

Each name is imported when it is first used, so that `import lexiloom` costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from lexiloom.align.sentences.aligner import align_sentences as align_sentences
    from lexiloom.align.sentences.files import align_files as align_files
    from lexiloom.align.words.pairs import align_words as align_words
    from lexiloom.align.words.pairs import train_aligner as train_aligner
    from lexiloom.core.cluster import Cluster as Cluster
    from lexiloom.core.errors import LexiloomError as LexiloomError
    from lexiloom.core.workers import Threads as Threads
    from lexiloom.curation.curated import Summary as Summary
    from lexiloom.curation.decisions import Action as Action
    from lexiloom.curation.editing import Editor as Editor
    from lexiloom.curation.editing import Question as Question
    from lexiloom.evaluate.adherence import Score as Score
    from lexiloom.formats.entries import Entry as Entry
    from lexiloom.formats.entries import Pair as Pair
    from lexiloom.formats.entries import Status as Status
    from lexiloom.formats.entries import Term as Term
    from lexiloom.formats.report import Report as Report
    from lexiloom.formats.segments import Segment as Segment
    from lexiloom.project.auditing import Suspect as Suspect
    from lexiloom.project.auditing import audit as audit
    from lexiloom.project.building import build as build
    from lexiloom.project.checking import check as check
    from lexiloom.project.converting import convert as convert
    from lexiloom.project.deciding import Decisions as Decisions
    from lexiloom.project.evaluating import evaluate_translations as evaluate_translations
    from lexiloom.project.exporting import export as export
    from lexiloom.project.glossary.listing import Glossary as Glossary
    from lexiloom.project.glossary.listing import glossary as glossary
    from lexiloom.project.growing import grow as grow
    from lexiloom.project.importing import Imported as Imported
    from lexiloom.project.importing import import_glossary as import_glossary
    from lexiloom.project.importing import undo_import as undo_import
    from lexiloom.project.phrasing import write_phrases as write_phrases
    from lexiloom.project.pivoting.lexicon import pivot_lexicon as pivot_lexicon
    from lexiloom.project.project import Project as Project
    from lexiloom.project.scoring import score_translations as score_translations
    from lexiloom.project.translating import find_entry as find_entry
    from lexiloom.project.translating import find_senses as find_senses
    from lexiloom.project.translating import translate as translate
    from lexiloom.review.server import serve as serve
else:
    _HOMES = {
        "align_sentences": "align.sentences.aligner",
        "align_files": "align.sentences.files",
        "align_words": "align.words.pairs",
        "train_aligner": "align.words.pairs",
        "Cluster": "core.cluster",
        "LexiloomError": "core.errors",
        "Threads": "core.workers",
        "Entry": "formats.entries",
        "Pair": "formats.entries",
        "Status": "formats.entries",
        "Term": "formats.entries",
        "Segment": "formats.segments",
        "Suspect": "project.auditing",
        "audit": "project.auditing",
        "build": "project.building",
        "check": "project.checking",
        "score_translations": "project.scoring",
        "Score": "evaluate.adherence",
        "convert": "project.converting",
        "Decisions": "project.deciding",
        "Editor": "curation.editing",
        "import_glossary": "project.importing",
        "evaluate_translations": "project.evaluating",
        "export": "project.exporting",
        "Glossary": "project.glossary.listing",
        "glossary": "project.glossary.listing",
        "grow": "project.growing",
        "write_phrases": "project.phrasing",
        "pivot_lexicon": "project.pivoting.lexicon",
        "Project": "project.project",
        "find_entry": "project.translating",
        "translate": "project.translating",
        "Action": "curation.decisions",
        "Question": "curation.editing",
        "Summary": "curation.curated",
        "Imported": "project.importing",
        "undo_import": "project.importing",
        "find_senses": "project.translating",
        "Report": "formats.report",
        "serve": "review.server",
    }
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'lexiloom' has no attribute {name!r}")
        return getattr(import_module(f"lexiloom.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
