import pytest

from lexiloom.curation.decisions import Decisions
from lexiloom.curation.editing import Editor
from lexiloom.formats.entries import Entry, Term
from lexiloom.lang.folding import spelling_key

ENGLISH_FIRST = [
    "file; Datei, Akte; fichier",
    "hard disk; Festplatte; disque dur",
    "click here; hier klicken; cliquez ici",
    "HDD; HDD, Festplatte; disque dur",
    "mail; E-Mail, Post; courriel",
    "settings; Einstellung; paramètre",
    "=sum; =Summe; @somme",
]
GERMAN_FIRST = ["Datei; file, record; fichier, dossier", "Akte; file, record; dossier", "E-Mail; mail; courriel"]


class Listed:
    """Extracted entries, written as "term; translation, variant; translation"."""

    def __init__(self, lines, languages):
        self.languages = languages
        self.listed = [
            Entry(
                {
                    language: [Term(text, 8 >> n, 0.75 / 3**n) for n, text in enumerate(cell.strip().split(", "))]
                    for language, cell in zip(languages, line.split(";"), strict=True)
                },
                len(lines) - rank,
            )
            for rank, line in enumerate(lines)
        ]
        self.terms = [entry.head.text for entry in self.listed]

    def entry(self, index, examples=0):
        return self.listed[index]

    def entries(self, ranks=slice(None)):
        return iter(self.listed[ranks])

    def find(self, text):
        return next((rank for rank, term in enumerate(self.terms) if spelling_key(term) == spelling_key(text)), None)


@pytest.fixture(scope="session")
def open_editor(tmp_path_factory):
    """Open an editor on given entries, with the decisions of a folder or with none."""
    stores = []

    def open_(folder=None, lines=None, languages="en de fr"):
        stores.append(Decisions(folder or tmp_path_factory.mktemp("project")))
        lines = (GERMAN_FIRST if languages.startswith("de") else ENGLISH_FIRST) if lines is None else lines
        return Editor(Listed(lines, languages.split()), stores[-1])

    yield open_
    for store in stores:
        store.close()


@pytest.fixture
def editor(open_editor, tmp_path):
    return open_editor(tmp_path)


@pytest.fixture(scope="session")
def shown():
    """Write entries as `Listed` reads them, with + after accepted terms, ! after forbidden and - after rejected."""
    marks = {"candidate": "", "accepted": "+", "forbidden": "!", "rejected": "-"}

    def show(entry):
        if not isinstance(entry, Entry):
            return [show(one) for one in entry]
        return "; ".join(", ".join(term.text + marks[term.status] for term in terms) for terms in entry.terms.values())

    return show
