import json
import plistlib
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import report as reasons
from lexiloom.formats.cleaning import clean

ENGLISH, GERMAN = {"open": "Open file", "size": "Size"}, {"size": "Größe", "old": "Alt", "open": "Datei öffnen"}
PAIRS = [("Open file", "Datei öffnen"), ("Size", "Größe")]


def each(template, around="{}"):
    return lambda strings: around.format("\n".join(template.format(*item) for item in strings.items()))


android = each('<string name="{}">{}</string>', "<resources>{}</resources>")
resx = each('<data name="{}"><value>{}</value></data>', "<root>{}</root>")
apple = each('/* A "note" */ "{}" = "{}";')


def chrome(strings):
    return json.dumps({key: {"message": text, "description": "A note"} for key, text in strings.items()})


def records(strings):
    return json.dumps([{"id": key, "translation": text} for key, text in strings.items()])


def arb(strings):
    return json.dumps(strings | {"@open": {"description": "A note"}})


@pytest.mark.parametrize("languages", [None, "en,de"])
@pytest.mark.parametrize(
    ("english", "german", "save"),
    [
        ("en.json", "de-DE.json", json.dumps),
        ("en/app.json", "de/app.json", lambda strings: json.dumps({"menu": strings})),
        ("_locales/en/messages.json", "_locales/de/messages.json", chrome),
        ("a.en.json", "a.de.json", lambda strings: f"```json\n{json.dumps(strings)}\n```\n"),
        ("active.en.json", "active.de.json", records),
        ("package.nls.json", "package.nls.de.json", json.dumps),
        ("app_en.arb", "app_de.arb", arb),
        ("messages.en.yaml", "messages.de.yaml", each("{}: {}")),
        ("values/strings.xml", "values-de-rDE/strings.xml", android),
        ("values-en/strings.xml", "values-b+de+AT/strings.xml", android),
        ("Base.lproj/Main.strings", "de.lproj/Main.strings", apple),
        ("en.lproj/Main.strings", "de.lproj/Main.strings", lambda strings: apple(strings).encode("utf-16")),
        ("en.lproj/A.strings", "de.lproj/A.strings", lambda strings: plistlib.dumps(strings, fmt=plistlib.FMT_BINARY)),
        ("hr/messages.properties", "hr/messages_de_DE.properties", each("{} = {}")),
        ("Resources.resx", "Resources.de.resx", resx),
        ("en-US/Resources.resw", "de-DE/Resources.resw", resx),
    ],
)
def test_files_join_on_their_keys(write, read, english, german, save, languages):
    write(english, save(ENGLISH)), write(german, save(GERMAN))
    result = read(".", languages=languages)
    assert result.texts == [{"en": en, "de": de} for en, de in PAIRS]
    assert (result.pairs, Path(result.items[0].file)) == (PAIRS, Path(english))
    assert result.report.counts == {reasons.UNTRANSLATED: 1}


def test_android_text(write, read):
    write("values-night/strings.xml", android({"a": "Dark"}))
    write("values-sw600dp/strings.xml", android({"a": "Wide"}))
    for folder, word, items in [("values", "file", 2), ("values-de", "Datei", 1)]:
        write(
            f"{folder}/strings.xml",
            rf"""<resources><string name="a">"It\'s <b>a</b>\n\"{word}\"\u0021"</string>
            <string name="b" translatable="false">{word}</string><string name="c">@string/a</string>
            <plurals name="d">
            <item quantity="one">%d {word}</item></plurals>
            <string-array name="e">{f"<item>{word}</item>" * items}</string-array></resources>""",
        )
    assert [(*segment.texts.values(), segment.line, segment.label) for segment in read(".").items] == [
        ('It\'s a "file"!', 'It\'s a "Datei"!', 1, "a"),
        ("%d file", "%d Datei", 4, "d.one"),
    ]


def test_json_as_people_leave_it(write, read):
    write("en.json", '\ufeff{ // "menu"\n "a": {"b": "See http://x.org /* now */",},\n "n": 3, "c": ["One", "Two"] }')
    write("de.json", '{"a.b": "Siehe \\ud83d\\ude00", "c": ["Eins", "Zwei"]}')
    assert [(*segment.texts.values(), segment.line) for segment in read("en.json", "de.json").items] == [
        ("See http://x.org /* now */", "Siehe 😀", 2),
        ("One", "Eins", 3),
        ("Two", "Zwei", 3),
    ]


@settings(derandomize=True, max_examples=40, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text('ab "\\/*,]}\n\tß😀').filter(clean), st.booleans())
def test_any_text_comes_through_json(write, read, text, escaped):
    names = [write(f"{code}.json", json.dumps({"key": text}, ensure_ascii=escaped)) for code in ("en", "de")]
    assert read(*names).pairs == [(clean(text), clean(text))]


def test_rails_yaml_has_its_language_at_the_root(write, read):
    write("en.yml", "en:\n  no: No\n  help: >\n    Open the\n    file\n  same: &a Size\n  again: *a\n  digits: 3\n")
    write("no.yml", "no:\n  no: Nei\n  help: 'Åpne filen'\n  again: Igjen\n  digits: 2\n")
    assert read(".").texts == [{"en": "No", "nb": "Nei"}, {"en": "Open the file", "nb": "Åpne filen"}]


def test_properties_escapes(write, read):
    write("m.properties", "# note\na\\ b : It''s {0} \\\n   long\nc=Size\n")
    write("m_de.properties", "a\\ b=Es ist {0} lang\nc Gr\\u00f6\\u00dfe\n")
    assert [(*segment.texts.values(), segment.line) for segment in read(".").items] == [
        ("It's {0} long", "Es ist {0} lang", 2),
        ("Size", "Größe", 4),
    ]


def test_a_string_catalogue(write, read):
    def unit(text, state="translated"):
        return {"stringUnit": {"state": state, "value": text}}

    def plural(one, other):
        return {"variations": {"plural": {"one": unit(one), "other": unit(other)}}}

    strings = {
        "Size": {"localizations": {"de": unit("Größe")}},
        "count": {"localizations": {"de": plural("Datei", "Dateien"), "en": plural("file", "files")}},
        "Seal": {"localizations": {"de": unit("Robbe", "needs_review")}},
        "Acme": {"shouldTranslate": False, "localizations": {"de": unit("Acme")}},
    }
    write("it/Localizable.xcstrings", json.dumps({"sourceLanguage": "en", "strings": strings}))
    result = read(".")
    assert result.pairs == [("Size", "Größe"), ("file", "Datei"), ("files", "Dateien")]
    assert result.report.counts == {reasons.DRAFT: 1}


@pytest.mark.parametrize(
    "content",
    [
        {"en": ENGLISH, "de": GERMAN},
        {key: {"en": text, "de": GERMAN[key]} for key, text in ENGLISH.items()},
        [{"id": key, "en": text, "de": GERMAN[key]} for key, text in ENGLISH.items()],
    ],
)
def test_one_file_with_all_languages(write, read, content):
    assert read(write("strings.json", json.dumps(content))).pairs == PAIRS


def test_keys_that_are_the_source_text(write, read):
    write("de.json", json.dumps(dict(PAIRS)))
    assert read(".").pairs == PAIRS


def test_the_language_of_the_base_file(write, read):
    write("values/strings.xml", android(GERMAN)), write("values-en/strings.xml", android(ENGLISH))
    assert read(".", languages="en,de").pairs == PAIRS
    with pytest.raises(LexiloomError, match=r"strings.xml does not name its language.*-l"):
        read(".")
    write("values-de/strings.xml", android(GERMAN))
    assert set(map(frozenset, read(".").pairs)) == set(map(frozenset, PAIRS))


def test_english_is_not_taken_for_a_missing_language(write, read):
    write("m.properties", "a=Open the file now"), write("m_fr.properties", "a=Ouvrir le fichier")
    with pytest.raises(LexiloomError, match="no text in de"):
        read(".", languages="de,fr")


def test_two_named_files_pair_in_the_order_of_the_languages(write, read):
    names = write("source.json", json.dumps(ENGLISH)), write("done.json", json.dumps(GERMAN))
    assert read(*names, languages="en,de").pairs == PAIRS


@pytest.mark.parametrize(
    ("suffix", "content", "message"),
    [
        ("json", '{"a": "b",\n"c" "d"}', "de.json, line 2: this is not JSON"),
        ("json", '{"a":\n"C:\\x"}', "de.json, line 2: this is not JSON"),
        ("json", "[" * 100_000, "nested more than 100"),
        ("yml", "a: b\nc: d: e", "de.yml, line 2: this is not YAML"),
        ("yml", "[" * 200 + "]" * 200, "nested more than 100"),
        ("yml", "a:\n\tb: c", "line 2: .*not tabs"),
        ("properties", "a=b\nc=\\user", "de.properties, line 2"),
        ("properties", "a=Größe".encode("latin-1"), "--encoding de.properties=cp1252"),
    ],
    ids=range(8),
)
def test_broken_files(write, read, suffix, content, message):
    with pytest.raises(LexiloomError, match=message):
        read(write(f"en.{suffix}", '{"a": "b"}'), write(f"de.{suffix}", content))


def test_a_broken_line_of_strings_costs_only_itself(write, read):
    write("en.lproj/A.strings", apple(ENGLISH)), write("de.lproj/A.strings", '"x" = "y"\n' + apple(GERMAN))
    result = read(".")
    assert result.pairs == PAIRS
    assert "A.strings, line 1" in result.report.places[reasons.BROKEN][0]


def test_a_programs_other_files_are_not_translations(write, read):
    write("memory.tsv", "en\tde\nvalve\tVentil\n"), write("README.md", "Notes"), write("notes.md", "More")
    write("package.json", '{"name": "app"}'), write("data.json", "{ broken"), write("ci.yml", "a: {{ b }}: c")
    write("node_modules/a/en.json", json.dumps(ENGLISH)), write("node_modules/a/de.json", json.dumps(GERMAN))
    for code in ("en", "de"):
        write(f"{code}/package.json", json.dumps({"description": f"The {code} site"}))
        write(f"{code}/README.md", f"What is in the folder {code}")
        write(f"config.{code}.yml", f"url: https://{code}.example.org\nlocale: {code}_XX\ntitle: Acme\n")
    result = read(".")
    assert result.pairs == [("valve", "Ventil")]
    assert set(result.report.counts) == {reasons.NO_TRANSLATIONS}


def test_arb_is_also_arabic(write, read):
    assert read(write("a.eng", "pump"), write("a.arb", "مضخة"), languages="en,arb").pairs == [("pump", "مضخة")]
