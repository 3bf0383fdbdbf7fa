"""What holds after any actions by name, from either direction, with colliding spellings and imported rows."""

import random
from contextlib import suppress

import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.curation.curated import Curated
from lexiloom.curation.decisions import Decisions
from lexiloom.project.importing import import_into

ENGLISH = ["file", "File", "hard disk", "harddisk", "HDD", "mail", "cloud"]
GERMAN = ["Datei", "Akte", "E-Mail", "Email", "Wolke", "HDD"]
STATUSES = ["accepted", "forbidden", "rejected", "candidate"]


def act(chance, english, german):
    editor, terms, language, translations = chance.choice(
        [(english, ENGLISH, "de", GERMAN)] * 2 + [(german, GERMAN, "en", ENGLISH)]
    )
    term, other, translation, status = map(chance.choice, (terms, terms, translations, STATUSES))

    def take():
        rows = [",".join(map(chance.choice, (ENGLISH, GERMAN, STATUSES, ["", "", "a", "b"]))) for _ in range(3)]
        (path := editor.decisions.path.with_name("g.csv")).write_text("\n".join(["en,de,status,definition", *rows]))
        action = import_into(english.termbase, editor.decisions, path).action
        assert import_into(english.termbase, editor.decisions, path, dry_run=True).counts == (0, 0, 0, 0)
        return action

    return (
        chance.choice(
            [
                lambda: editor.showing(chance.choice([None, [language], ["fr"]])).accept(term),
                lambda: editor.showing(chance.choice([None, [language], ["fr"]])).reset(term),
                lambda: editor.reject(term),
                lambda: editor.add(term, {language: translation}),
                lambda: editor.choose(term, language, translation),
                lambda: editor.allow(term, language, translation),
                lambda: editor.judge(term, language, translation, status),
                lambda: editor.judge(term, editor.languages[0], other, status),
                lambda: editor.forbid(translation, language),
                lambda: editor.set_no_term(term, language),
                lambda: editor.set_untranslatable(term, chance.random() < 0.6),
                lambda: editor.correct(term, other),
                lambda: editor.merge(term, other),
                lambda: editor.separate(term, chance.choice(editor.senses(term)[0].terms[editor.languages[0]]).text),
                lambda: editor.split(term, {language: translation}),
                lambda: editor.describe(term, note="a note"),
                lambda: editor.classify(term, "data"),
                take,
            ]
        )
        if editor.senses(term)
        else lambda: editor.add(term)
    )


def state(editor):
    entries = list(editor.entries(rejected=True))
    with Decisions(editor.decisions.path.parent) as decisions:
        assert editor.summaries() == Curated(editor.termbase, decisions).summaries()
    assert len({entry.id for entry in entries}) == len(entries)
    for entry in entries:
        assert editor.entry(entry.id).head == entry.head
        assert all(len({term.text for term in terms}) == len(terms) for terms in entry.terms.values())
        assert not any(term.status == "accepted" for code in entry.no_term for term in entry.terms[code])
    assert all(map(editor.senses, editor.termbase.terms))
    return entries


@pytest.mark.parametrize("seed", range(30))
def test_views_stay_sound_and_undo_retraces_every_step(open_editor, seed):
    chance, english = random.Random(seed), open_editor()
    german = open_editor(english.decisions.path.parent, languages="de en fr")
    states = [(state(english), state(german))]
    for _ in range(12):
        with suppress(LexiloomError):
            if act(chance, english, german)():
                states.append((state(english), state(german)))
    assert len(states) > 2
    for expected in reversed(states[:-1]):
        english.decisions.undo()
        assert (state(english), state(german)) == expected
