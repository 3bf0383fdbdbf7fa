import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lexiloom.checker import context
from lexiloom.checker.context import USE_OF_TAG, Use
from lexiloom.checker.finder import read
from lexiloom.checker.hits import HIT
from lexiloom.checker.lexical_table import Knowledge, stems_of
from lexiloom.checker.substitutions import examine
from lexiloom.core.ragged import Groups


def entries(knowledge, word):
    """Return by source stem the place in the table of each pair that a target word has."""
    table, number = knowledge.table, knowledge.numbers.get(stems_of([word], knowledge.letters)[0])
    places = () if number is None else range(*table.offsets[number : number + 2])
    return {knowledge.stems[table.sources[place]]: place for place in places}


def test_the_table_knows_what_a_word_translates_and_how(knowledge, tmp_path):
    knowledge.save(tmp_path)
    table = (stored := Knowledge.load(tmp_path)).table
    assert table.nouns[entries(stored, "Ordner")["directory"]] > 0.9
    assert table.verbs[entries(stored, "melden")["report"]] > 0.9
    assert "file" not in entries(stored, "Ordner")
    assert table.are_everyday[[stored.numbers["bereich"], stored.numbers["ordner"]]].tolist() == [True, False]


def test_translations_teach_the_context_model_what_the_tagger_misses():
    text = read(["The range", "Format range"] * 200, "en", tagged=True)
    tokens = np.arange(1, len(text.ids), 2)
    assert set(USE_OF_TAG[text.tags[tokens]]) == {Use.NOUN}
    taught = context.train(text, tokens, np.array([Use.NOUN, Use.VERB] * 200, np.uint8))
    assert context.predict(context.untrained(), text, tokens[:2]).argmax(axis=1).tolist() == [Use.NOUN, Use.NOUN]
    assert context.predict(taught, text, tokens[:2]).argmax(axis=1).tolist() == [Use.NOUN, Use.VERB]


def seen(knowledge, en, de, token):
    """Examine one source token, letting any target token intrude."""
    source, target = read([en], "en"), read([de], "de")
    hit = np.array([(0, 0, token, 0, token, 1, 0)], HIT)
    return examine(knowledge, source, target, hit, Groups.of([()]), np.ones(len(target.ids), np.bool_))[0]


def test_the_testimony_says_what_a_word_is_translated_by(knowledge):
    noun, verb = seen(knowledge, "The directory", "Der Ordner", 1), seen(knowledge, "report it", "es melden", 0)
    assert min(noun["noun"], verb["verb"]) > 0.5 > max(noun["verb"], verb["noun"])
    assert seen(knowledge, "It has a frob", "Es hat ein frob", 3)["copy"]
    assert not seen(knowledge, "It has a frob", "It has a frob", 3)["copy"]


@given(
    st.lists(st.sampled_from(["directory", "errors", "images", "frob"]), min_size=1, max_size=6),
    st.lists(st.sampled_from(["Ordner", "Fehler", "Bilder", "frob", "Bereich"]), max_size=6),
)
def test_an_intruder_is_a_word_that_nothing_in_the_source_calls_for(knowledge, en, de):
    strays = [word for word in de if word not in ("Bereich", *en) and entries(knowledge, word).keys().isdisjoint(en)]
    assert (seen(knowledge, " ".join(en), " ".join(de), 0)["intruder"] > 0) == bool(strays)
