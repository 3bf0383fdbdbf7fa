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


MEMOQ, PHRASE, TRADOS = "MQXliff", "http://www.memsource.com/mxlf/2.0", "http://sdl.com/FileTypes/SdlXliff/1.0"


def unit(attributes="", target="", after="", text="Dichtung"):
    return f"<trans-unit id='2' {attributes}><source>seal</source><target {target}>{text}</target>{after}</trans-unit>"


def trados(attributes):
    return unit(after=f"<v:seg-defs><v:seg id='1' {attributes}/></v:seg-defs>")


@pytest.mark.parametrize(
    ("namespace", "content", "reason"),
    [
        (MEMOQ, unit("translate='no'"), reasons.NOT_FOR_TRANSLATION),
        (MEMOQ, f"<group translate='no'>{unit()}</group>", reasons.NOT_FOR_TRANSLATION),
        (MEMOQ, "<group translate='no'>" + unit("translate='yes'") + "</group>", None),
        (MEMOQ, unit(target="state='needs-review-translation' state-qualifier='fuzzy-match'"), reasons.DRAFT),
        (MEMOQ, unit(target="state='translated' state-qualifier='fuzzy-match'"), None),
        (MEMOQ, unit(target="state-qualifier='rejected-inaccurate'"), reasons.DRAFT),
        (MEMOQ, unit(target="state='new'"), None),
        (MEMOQ, unit("v:status='PreTranslated' v:percent='85'"), reasons.DRAFT),
        (MEMOQ, unit("v:status='PreTranslated' v:percent='101'"), None),
        (MEMOQ, unit("v:status='Rejected'"), reasons.DRAFT),
        (PHRASE, unit("v:trans-origin='tm' v:score='0.8' v:confirmed='0'"), reasons.DRAFT),
        (PHRASE, unit("v:trans-origin='tm' v:score='0.8' v:confirmed='1'"), None),
        (TRADOS, trados("conf='RejectedSignOff'"), reasons.DRAFT),
        (TRADOS, trados("conf='Draft' origin='tm' percent='75'"), reasons.DRAFT),
        (TRADOS, trados("conf='Draft' origin='interactive' percent='75'"), None),
    ],
)
def test_what_is_no_evidence(write, read, namespace, content, reason):
    result = read(write("a.xlf", xliff(file(VALVE + content), namespace=namespace)))
    assert result.report.counts == ({reason: 1} if reason else {})
    assert len(result.pairs) == (1 if reason else 2)


@pytest.mark.parametrize(
    ("marked", "text"),
    [
        ('gate<ph id="1" dataRef="d1"/>valve', "gate valve"),
        ('gate<cp hex="000B"/>valve', "gate valve"),
        ('E<ph id="1" equiv="-"/>Mail', "E-Mail"),
        ('step<ph id="1" equiv=" "/>2', "step 2"),
        ('Ven<ph id="1"/>til', "Ventil"),
        ('Spalt<mrk v:tctype="del">en</mrk><mrk v:tctype="ins">ring</mrk>', "Spaltring"),
    ],
)
def test_what_codes_stand_for(write, read, marked, text):
    data = '<originalData><data id="d1">&lt;br/></data></originalData>'
    content = f"<unit>{data}<segment><source>x</source><target>{marked}</target></segment></unit>"
    name = write("a.xlf", f'<xliff xmlns:v="{MEMOQ}" srcLang="en" trgLang="de"><file>{content}</file></xliff>')
    assert read(name).pairs == [("x", text)]


def test_trados_defines_its_codes_in_the_header_of_a_long_file(write, read):
    header = "<header><v:tag-defs><v:tag id='5'><v:ph>&lt;br/></v:ph></v:tag></v:tag-defs></header><body>"
    content = file(unit(text="neue<x id='5'/>dichtung") * 4000).replace("<body>", header)
    assert set(read(write("a.sdlxliff", xliff(content, namespace=TRADOS))).pairs) == {("seal", "neue dichtung")}
