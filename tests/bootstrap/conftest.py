import shutil

import pytest

from lexiloom.project.building import build
from lexiloom.project.project import Project

METALS = (
    "copper:Kupfer:cuivre steel:Stahl:acier iron:Eisen:fer zinc:Zink:zinc nickel:Nickel:nickel brass:Messing:laiton"
)
DEVICES = (
    "pump:Pumpe:pompe valve:Klappe:vanne turbine:Turbine:turbine lamp:Lampe:lampe camera:Kamera:caméra "
    "antenna:Antenne:antenne water_pump:Wasserpumpe:pompe_à_eau oil_pump:Ölpumpe:pompe_à_huile"
)
PARTS = "housing:Gehäuse:boîtier pipe:Rohr:tuyau wheel:Rad:volant cable:Kabel:câble"
FRAMES = {
    METALS: [
        ("The {p} is made of {x}.", "Das {p} besteht aus {x}.", "Le {p} est en {x}."),
        ("We coat the {p} with {x}.", "Wir beschichten das {p} mit {x}.", "Nous revêtons le {p} de {x}."),
    ],
    DEVICES: [
        ("The {x} is near the {p}.", "Die {x} steht nahe dem {p}.", "La {x} est près du {p}."),
        (
            "We start the {x} and check the {p}.",
            "Wir starten die {x} und prüfen das {p}.",
            "Nous démarrons la {x} et vérifions le {p}.",
        ),
    ],
}


def rows(words):
    return [word.replace("_", " ").split(":") for word in words.split()]


@pytest.fixture(scope="session")
def segments():
    """Model-written sentences about metals and devices. The languages' first frames have the same patterns."""
    found = [
        {language: frame[i].format(x=word[i], p=part[i]) for i, language in enumerate(("en", "de", "fr"))}
        for words, frames in FRAMES.items()
        for word in rows(words)
        for frame in frames
        for part in rows(PARTS)
    ]
    return [*found, {"en": "The water is cold.", "de": "Das Wasser ist kalt.", "fr": "L'eau est froide."}]


@pytest.fixture(scope="session")
def built(segments, tmp_path_factory):
    return build(segments, tmp_path_factory.mktemp("classes") / "project", ["en", "de", "fr"]).path


@pytest.fixture
def project(built, tmp_path):
    return Project(shutil.copytree(built, tmp_path / "project"))
