import itertools
import shutil

import pytest

from lexiloom.project.building import build
from lexiloom.project.project import Project

# English, German and French. "Spring" has two senses, each with a subject of its own.
SUBJECTS = {
    "machines": [
        "spring Feder ressort",
        "valve Ventil soupape",
        "piston Kolben piston",
        "pump Pumpe pompe",
        "nozzle Düse buse",
        "oil_filter Ölfilter filtre_à_huile",
    ],
    "weather": [
        "spring Frühling printemps",
        "rain Regen pluie",
        "wind Wind vent",
        "snow Schnee neige",
        "fog Nebel brouillard",
        "summer Sommer été",
    ],
}
FRAMES = {
    "en": "The {} and the {} with the {}.",
    "de": "Die {} und die {} mit der {}.",
    "fr": "Le {} et le {} avec le {}.",
}


def segments(language):
    for rows in SUBJECTS.values():
        nouns = [dict(zip(FRAMES, (w.replace("_", " ") for w in row.split()), strict=True)) for row in rows]
        for chosen in itertools.permutations(nouns, 3):
            yield {code: FRAMES[code].format(*(noun[code] for noun in chosen)) for code in (language, "en")}


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The pivot is the second language of one project, and the first of the other."""
    folder = tmp_path_factory.mktemp("pivot")
    return build(segments("de"), folder / "de", ["de", "en"]), build(segments("fr"), folder / "fr", ["en", "fr"])


@pytest.fixture
def copies(built, tmp_path):
    """The projects, to make decisions in."""
    return tuple(Project(shutil.copytree(project.path, tmp_path / project.path.name)) for project in built)
