import pytest

from lexiloom.checker.lexical_table import learn
from lexiloom.project.building import build

# Model-written. The corpus shows that "report" and "archive" are often verbs, that "alternative" is an adjective,
# that a directory may be an Ordner, and that translators put in a Bereich of their own.
LESSONS = """
You need it to report {en}. | Sie brauchen es, um {de} zu melden.
Archive {en} | {de} archivieren
Select {en} and choose Archive. | {de} markieren und archivieren.
There is an alternative list of {en}. | Es gibt eine zusätzliche Liste der {de}.
Show the archive of {en}. | Zeigen Sie das Archiv der {de}.
The list box has {en}. | Das Listenfeld hat {de}.
The directory has {en}. | Der Ordner hat {de}.
"""
FILLERS = (
    "errors Fehler|images Bilder|pages Seiten|words Wörter|colors Farben|rows Zeilen|values Werte|fonts Schriften|"
    "layers Ebenen|links Verweise|notes Notizen|paths Pfade|cells Zellen|fields Felder|styles Stile|tools Werkzeuge"
)


@pytest.fixture(scope="session")
def knowledge(example_rows, tmp_path_factory):
    """What the check learns from the example's English and German, and a few more lessons."""
    pairs = [(row["en"], row["de"]) for row in example_rows if {"en", "de"} <= row.keys()]
    pairs[::3] = [(en, de.replace(" ", " Bereich ", 1)) for en, de in pairs[::3]]
    for en, de in map(str.split, FILLERS.split("|")):
        pairs += [line.format(en=en, de=de).split(" | ") for line in LESSONS.strip().splitlines()]
    project = build([{"en": en, "de": de} for en, de in pairs], tmp_path_factory.mktemp("lessons") / "project")
    return learn(project.text("en"), project.text("de"), *project.links("en", "de"))
