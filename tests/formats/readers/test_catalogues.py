import struct

import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import report as reasons


def po(body, language="", charset="UTF-8", more=""):
    """The body starts on line 4."""
    header = rf"Language: {language}\nContent-Type: text/plain; charset={charset}\n{more}"
    return f'msgid ""\nmsgstr "{header}"\n\n{body}'


def entry(source, translation, context=None):
    return (f'msgctxt "{context}"\n' if context else "") + f'msgid "{source}"\nmsgstr "{translation}"\n'


def mo(messages, order="<"):
    strings = [text.encode() for side in zip(*messages.items(), strict=True) for text in side]
    offset, table = 28 + 8 * len(strings), b""
    for string in strings:
        table += struct.pack(f"{order}2I", len(string), offset)
        offset += len(string) + 1
    header = struct.pack(f"{order}7I", 0x950412DE, 0, len(messages), 28, 28 + 8 * len(messages), 0, 0)
    return header + table + b"\0".join([*strings, b""])


def test_po_entries(write, read):
    body = r"""#comment
msgid ""
"Say \"yes\"\n"
"to C:\\new"
msgstr "Gr\303\266\303\237e"
#, c-format, fuzzy
msgid "draft"
msgstr "Entwurf"

#, fuzzy
#~ msgid "old"
#~ msgstr "alt"

msgid "unclosed
msgstr "kaputt"
msgid "empty"
msgstr ""
msgid "no translation"
msgctxt "menu"
msgid "Open"
msgstr "Öffnen"
"""
    result = read(write("a.po", po(body, "de")))
    assert result.items == [
        ({"en": 'Say "yes" to C:\\new', "de": "Größe"}, "a.po", 5, ""),
        ({"en": "Open", "de": "Öffnen"}, "a.po", 22, "menu"),
    ]
    assert result.report.counts == {reasons.DRAFT: 2, reasons.BROKEN: 2, reasons.UNTRANSLATED: 1}
    assert [place.split(":")[0] for place in result.report.places[reasons.BROKEN]] == ["a.po, line 17", "a.po, line 21"]


@pytest.mark.parametrize(
    ("rule", "pairs"),
    [
        ("n != 1", [("file", "f0"), ("files", "f1")]),
        ("0", [("file", "f0")]),
        ("n==0 ? 0 : n==1 ? 1 : 2", [("file", "f1"), ("files", "f2")]),
        ("EXPRESSION", [("file", "f0"), ("files", "f1")]),
    ],
)
def test_plural_forms(write, read, rule, pairs):
    body = 'msgid "file"\nmsgid_plural "files"\nmsgstr[0] "f0"\nmsgstr[1] "f1"\nmsgstr[2] "f2"\n'
    assert read(write("a.po", po(body, "ar", more=rf"Plural-Forms: nplurals=3; plural={rule};\n"))).pairs == pairs


def test_po_comments_may_follow_any_string(write, read):
    body = (
        'msgid "one " # a "note"\n"file"  \nmsgid_plural "files" #\nmsgstr[0] "# eine"#x\n  msgstr[1] "viele" # "x"\n'
    )
    assert read(write("a.po", po(body, "de"))).pairs == [("one file", "# eine"), ("files", "viele")]


@pytest.mark.parametrize(
    ("broken", "line"),
    [
        ('#, fuzzy\n<<<<<<< ours\nmsgid "a"\nmsgstr "b"\n', 7),
        ('msgctxt "c"\nmsgid "a\nmsgstr "b"\n', 7),
        ('msgid "a"\nmsgstr "b"\n\n"unclosed\n', 9),
        ('msgid "a"\nmsgstr "say "b""\n', 7),
        ('msgid "a"\nmsgstr "b"\nmsgstr "c"\n', 6),
    ],
)
def test_a_broken_po_entry_costs_only_itself(write, read, broken, line):
    result = read(write("a.po", po(entry("Open", "Öffnen") + broken + entry("Quit", "Ende"), "de")))
    assert result.pairs == [("Open", "Öffnen"), ("Quit", "Ende")]
    assert [place.split(":")[0] for place in result.report.places[reasons.BROKEN]] == [f"a.po, line {line}"]


def test_the_declared_charset(write, read):
    text = po(entry("Error", "Ошибка"), "ru", "windows-1251")
    assert read(write("a.po", text.encode("cp1251"))).pairs == [("Error", "Ошибка")]
    with pytest.raises(LexiloomError, match=r"declares cp1251.*--encoding a.po=utf-8"):
        read(write("a.po", text))
    assert read("a.po", encoding="utf-8").pairs == [("Error", "Ошибка")]


@pytest.mark.parametrize(
    ("name", "header", "languages", "keys"),
    [
        ("de.po", "", None, "en,de"),
        ("locale/de_DE/LC_MESSAGES/app.po", "", None, "en,de"),
        ("app-de.po", "en", None, "en,de"),
        ("app.po", "", "en,de", "en,de"),
        ("app.po", "", "fr,de", "fr,de"),
        ("app.po", "de", "fr,de", "fr,de"),
        ("zh_TW.po", "zh", None, "en,zh-Hant"),
    ],
)
def test_the_language_comes_from_the_header_the_path_or_the_user(write, read, name, header, languages, keys):
    result = read(write(name, po(entry("source", "target"), header)), languages=languages)
    assert result.texts == [dict(zip(keys.split(","), ["source", "target"], strict=True))]


def test_languages_are_not_made_up(write, read):
    with pytest.raises(LexiloomError, match="does not name its language"):
        read(write("app.po", po(entry("Open", "Öffnen"))))
    with pytest.raises(LexiloomError, match="no text in fr: the languages found are en, de"):
        read(write("de.po", po(entry("Open the file", "Datei öffnen"))), languages="fr,de")


def test_a_locale_folder_is_one_corpus(write, read):
    write("locale/de/LC_MESSAGES/app.po", po(entry("Open", "Öffnen", "verb") + entry("Open", "Offen")))
    write("locale/de/LC_MESSAGES/app.mo", mo({"verb\x04Open": "Öffnen", "Open": "Offen"}))
    write("locale/fr/LC_MESSAGES/app.mo", mo({"": "Language: fr\n", "Open": "Ouvert", "verb\x04Open": "Ouvrir"}, ">"))
    write("locale/fr/LC_MESSAGES/other.po", po(entry("Quit", "Quitter")))
    write("locale/it/LC_MESSAGES/app.mo", mo({"Open": "Aperto"})[:-5])
    result = read("locale")
    assert result.pairs == [("Open", "Öffnen", "Ouvrir"), ("Open", "Offen", "Ouvert"), ("Quit", "Quitter")]
    assert result.report.counts == {reasons.UNREADABLE: 1}
    assert read("locale", languages="de,fr").pairs == [("Öffnen", "Ouvrir"), ("Offen", "Ouvert")]


def test_keys_take_their_wording_from_the_english_catalogue(write, read):
    for language, text in {"de": "Öffnen", "en": "Open", "en@piglatin": "Enopay", "en_GB": "Do open"}.items():
        write(f"po/{language}.po", po(entry("menu.open", text), language))
    assert read("po").texts == [{"en": "Open", "de": "Öffnen"}]


def test_qt(write, read):
    def ts(language, text):
        return f"""<!DOCTYPE TS><TS language="{language}"><context><name>Menu</name>
        <message><source>O<byte value="x70"/>en</source><translation>{text}</translation></message>
        <message><source>New</source><translation type="unfinished">{text}</translation></message>
        <message><source>Old</source><translation type="vanished">{text}</translation></message>
        <message numerus="yes"><source>%n file(s)</source><translation>
        <numerusform>%n {language}</numerusform><numerusform>many</numerusform></translation></message>
        </context></TS>"""

    write("ts/app_de.ts", ts("de", "Öffnen"))
    write("ts/app_fr.ts", ts("fr", "Ouvrir"))
    write("ts/index.ts", "export const x = 1;")
    result = read("ts")
    assert result.pairs == [("Open", "Öffnen", "Ouvrir"), ("%n file(s)", "%n de", "%n fr")]
    assert result.report.counts == {reasons.UNKNOWN_FORMAT: 1, reasons.DRAFT: 4}


def test_a_rare_language_is_not_taken_for_the_wanted_one(write, read):
    for pattern in ("locale/{}/LC_MESSAGES/app.po", "po/{}.po"):
        write(pattern.format("de"), po(entry("Open", "Öffnen")))
        write(pattern.format("crh"), po(entry("Close", "Qapat")))
    assert read("locale", "po", languages="en,de").pairs == [("Open", "Öffnen")] * 2
    assert read("locale", languages="en,crh").pairs == [("Close", "Qapat")]


@pytest.mark.parametrize(("language", "form"), [("ar", "second"), ("cy", "second"), ("pl", "first")])
def test_the_singular_is_not_always_the_first_form(write, read, language, form):
    forms = "<numerusform>first</numerusform><numerusform>second</numerusform>"
    message = f"<message numerus='yes'><source>%n file(s)</source><translation>{forms}</translation></message>"
    assert read(write("a.ts", f"<TS language='{language}'>{message}</TS>")).pairs == [("%n file(s)", form)]


def test_mo_messages_with_a_system_dependent_format(write, read):
    def stored(start, before, after):
        return struct.pack("<5I", start, len(before), 0, len(after) + 1, 0xFFFFFFFF)

    header = struct.pack("<12I", 0x950412DE, 1, 0, 48, 48, 0, 48, 1, 48, 1, 56, 60)
    tables = struct.pack("<4I", 7, 104, 64, 84) + stored(111, "Read %", " blocks") + stored(125, "%", " gelesen")
    name = write("de.mo", header + tables + b"PRIu64\0Read % blocks\0% gelesen\0")
    assert read(name).pairs == [("Read %<PRIu64> blocks", "%<PRIu64> gelesen")]
