from lexiloom.terms.checking.knowledge import learn
from lexiloom.terms.checking.rules import Rule


def test_the_project_knows_its_phrases_and_what_a_translation_translates(example_copy):
    termbase = example_copy.termbase()
    entry = next(entry for entry in termbase.entries() if " " in entry.head.text and "de" in entry.terms)
    term, translation = entry.head.text, entry.terms["de"][0].text
    rules = [Rule("unrelated", accepted={"de": [translation, "und"]})]
    knowledge = learn(example_copy.text("en"), termbase, rules)
    assert knowledge.phrases[term.lower()] == entry.head.count
    assert term.lower() in knowledge.senses["de"][translation]
    assert knowledge.everyday["de"] == {"und"}
    assert knowledge.verbs["check"] > 0.2 > knowledge.verbs["the"]
