"""What the taxonomy and an encoder add, in model-written text whose contexts say nothing of a word's kind."""

import shutil
import sys

import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.project.building import build
from lexiloom.project.growing import grow
from lexiloom.project.project import Project

KINDS = {
    "animal": "dog:Hund horse:Hengst donkey:Esel fox:Fuchs monkey:Affe lion:Löwe eagle:Adler",
    "furniture": "table:Tisch chair:Stuhl sofa:Diwan wardrobe:Schrank armchair:Sessel",
    "fruit": "apple:Apfel peach:Pfirsich melon:Kürbis",
    "other": "river:Fluss mountain:Berg contract:Vertrag price:Preis storm:Sturm dream:Traum letter:Brief war:Krieg "
    "summer:Sommer coffee:Kaffee sugar:Zucker smoke:Rauch song:Gesang plan:Plan mistake:Fehler victory:Sieg "
    "garden:Garten market:Markt sand:Sand rain:Regen noise:Lärm salary:Lohn sentence:Satz circle:Kreis",
}
WORDS = {kind: dict(pair.split(":") for pair in pairs.split()) for kind, pairs in KINDS.items()}
FRAMES = [
    ("The {} is here.", "Der {} ist hier."),
    ("The {} was there.", "Der {} war dort."),
    ("Where is the {}?", "Wo ist der {}?"),
]
SEEDS = {"animal": ["dog", "horse", "donkey"]}


def sentences(first="en"):
    pairs = [pair for words in WORDS.values() for pair in words.items()]
    return [{first: en.format(word), "de": de.format(other)} for word, other in pairs for en, de in FRAMES]


def learned(growth, language):
    return {member.term: member for member in growth.members if member.language == language and member.round}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build(sentences(), tmp_path_factory.mktemp("kinds") / "project", ["en", "de"]).path


def test_three_seeds_find_their_kind_and_stop_and_say_why(project):
    stopped = grow(project.path, SEEDS)
    assert set() < set(learned(stopped, "en")) <= set(WORDS["animal"])
    assert "no other term scores" in stopped.stopped["animal", "en"]
    growth = grow(project.path, SEEDS, size=3, min_score=0)
    assert set(learned(growth, "en")) == {"fox", "monkey", "lion"}
    assert {"Fuchs", "Affe", "Löwe"} <= set(learned(growth, "de")) <= set(WORDS["animal"].values())
    assert dict(learned(growth, "de")["Fuchs"].reasons).keys() >= {"kind of", "head", "en"}
    assert learned(growth, "en")["fox"].evidence.split("; ")[0] in {"kind of: placental", "kind of: mammal"}


def test_english_may_come_second_and_have_a_region(tmp_path):
    project = build(sentences("en-GB"), tmp_path / "project", ["de", "en-GB"])
    found = learned(grow(project, {"animal": ["Hund", "Hengst", "Esel"]}, size=3, min_score=0), "de")
    assert {"Fuchs", "Affe", "Löwe"} <= set(found) <= set(WORDS["animal"].values())


def test_seeds_that_the_taxonomy_lacks(tmp_path):
    words = ["zorbax", "quilnib", "vexumab", "table"]
    project = build([{"en": en.format(w), "de": de.format(w.title())} for w in words for en, de in FRAMES], tmp_path)
    found = learned(grow(project, {"drug": words[:2]}, min_score=0), "en")
    assert found["vexumab"].score > found["table"].score


def test_a_pattern_that_no_seed_has_is_learnt_from_the_probable_members(tmp_path):
    fed, painted = ["fox", "monkey", "lion", "eagle", "zorbax"], ["table", "chair", "sofa", "wardrobe", "quilnib"]
    lines = [pair["en"] for pair in sentences()] + [f"A wild {word} bites." for word in WORDS["animal"]]
    for frame, words in ("They feed the {} daily.", fed), ("They paint the {} often.", painted):
        lines += [*map(frame.format, words), *(en.format(words[-1]) for en, _ in FRAMES)]
    found = learned(grow(build([{"en": line} for line in lines], tmp_path, ["en"]), SEEDS, min_score=0), "en")
    assert found["zorbax"].score > 1.5 * found["quilnib"].score


@pytest.fixture
def encoder(make_encoder):
    """Four words are close for no reason that a taxonomy has."""
    return make_encoder([word for words in WORDS.values() for word in words], ["river", "contract", "storm", "coffee"])


def test_a_project_remembers_its_encoder_until_told_none(cli, project, encoder):
    def coffee():
        seeds = {"odd": ["river", "contract", "storm"]}
        return learned(grow(project.path, seeds, min_score=0, store=False), "en")["coffee"]

    before = coffee()
    assert cli("build", "-o", project.path, "--encoder", encoder).status == 0
    assert coffee().score > 2 * before.score
    assert dict(coffee().reasons)["like"] in {"river", "contract", "storm"}
    kept = list(project.path.glob("derived/vectors/*"))
    build(None, project.path)
    assert Project(project.path).manifest.encoder == str(encoder.resolve())
    assert [folder.exists() for folder in kept] == [True]
    shutil.rmtree(encoder)
    with pytest.raises(LexiloomError, match="was not found"):
        coffee()
    build(None, project.path, encoder="none")
    assert coffee() == before


def test_a_broken_encoder_is_refused_and_not_remembered(project, encoder):
    (encoder / "model.onnx").write_text("no model")
    with pytest.raises(LexiloomError, match="does not run as a sentence encoder"):
        build(None, project.path, encoder=encoder)
    assert Project(project.path).manifest.encoder is None


def test_an_encoder_without_the_extra_says_what_to_install(project, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(LexiloomError, match=r"`neural` extra. Run: pip install"):
        build(None, project.path, encoder=tmp_path)
