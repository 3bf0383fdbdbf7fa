import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import report as reasons

VALVE = '<trans-unit id="1"><source>valve</source><target>Ventil</target></trans-unit>\n'


def file(units, languages='source-language="en-US" target-language="de-DE"'):
    return f"<file {languages}><body><group>{units}</group></body></file>"


def xliff(*files, namespace="urn:vendor"):
    return f'<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" xmlns:v="{namespace}">{"".join(files)}</xliff>'


def test_only_the_direct_source_and_target_count(write, read):
    other = "<source>old</source><target>alt</target>"
    units = f"""<trans-unit id="a"><v:historical-unit>{other}</v:historical-unit>
        <source>the <g id="1">pump</g><ph>&lt;x></ph></source><target>die Pumpe</target></trans-unit>
        <trans-unit id="b"><source>seal</source><alt-trans>{other}</alt-trans></trans-unit>"""
    result = read(write("a.mqxliff", xliff(file(units))))
    assert result.items == [({"en": "the pump", "de": "die Pumpe"}, "a.mqxliff", 1, "a")]
    assert result.report.counts == {reasons.UNTRANSLATED: 1}


def test_trados_segments_pair_by_mid(write, read):
    def marks(**texts):
        return "".join(f'<mrk mtype="seg" mid="{mid}">{text}</mrk> ' for mid, text in texts.items())

    changed = '<mrk mtype="x-sdl-deleted">Drei.</mrk><mrk mtype="x-sdl-added">Eins.</mrk>'
    units = f"""<trans-unit id="1"><source>One. Two. Three.</source>
        <seg-source><g id="1">{marks(a="One.", b="Two.", c="Three.")}</g></seg-source>
        <target>{marks(c="Drei.", b="", a=changed)}</target></trans-unit>"""
    assert read(write("a.sdlxliff", xliff(file(units)))).pairs == [("One.", "Eins."), ("Three.", "Drei.")]


def test_phrase_formatting_marks_are_dropped(write, read):
    units = VALVE.replace("valve", "{1>open&lt;1}{j}{b>valve&lt;b} {2}")
    document = xliff(file(units), namespace="http://www.memsource.com/mxlf/2.0")
    assert read(write("a.mxliff", document)).pairs == [("open valve {2}", "Ventil")]


def test_version_2(write, read):
    document = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" xmlns:m="urn:m" srcLang="fr" trgLang="en">
    <file><unit id="u"><m:matches><m:match><source>x</source><target>y</target></m:match></m:matches>
    <segment><source><pc id="1">Un</pc>.</source><target>One.</target></segment>
    <ignorable><source>-</source><target>-</target></ignorable>
    <segment><source>Deux.</source></segment></unit></file></xliff>"""
    assert read(write("export.xml", document)).pairs == [("Un.", "One.")]


def test_each_file_keeps_its_languages_across_blocks_and_broken_units(write, read):
    broken = VALVE.replace("valve", "a & b")
    second = file(VALVE * 4000, 'original="R&D.docx" source-language="en" target-language="nl"')
    result = read(write("a.xlf", xliff(file(VALVE * 4000 + broken), second)))
    assert result.texts == [{"en": "valve", "de": "Ventil"}] * 4000 + [{"en": "valve", "nl": "Ventil"}] * 4000


def test_a_missing_target_language(write, read):
    write("a.xlf", xliff(file(VALVE, 'source-language="en"')))
    with pytest.raises(LexiloomError, match="-l en,de"):
        read("a.xlf")
    assert read("a.xlf", languages="de,en").texts == [{"de": "Ventil", "en": "valve"}]
    write("b.xlf", xliff(file(VALVE.replace("<target>", '<target xml:lang="de">'), 'source-language="en"')))
    assert read("b.xlf").texts == [{"en": "valve", "de": "Ventil"}]
