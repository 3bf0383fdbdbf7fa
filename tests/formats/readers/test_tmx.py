import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import limits, unpacking
from lexiloom.formats import report as reasons
from lexiloom.formats.inputs import ReadOptions, Report, find_sources


def unit(*variants, **texts):
    pairs = [*variants, *texts.items()]
    return "<tu>" + "".join(f'<tuv xml:lang="{code}"><seg>{text}</seg></tuv>' for code, text in pairs) + "</tu>"


def tmx(*units, source="en", prolog='<?xml version="1.0" encoding="UTF-8"?>'):
    """The first unit is on line 3."""
    return "\n".join([prolog, f'<tmx version="1.4"><header srclang="{source}"/><body>', *units, "</body></tmx>"])


VALVE = unit(en="valve", de="Ventil")
SIZE = unit(en="size", de="Größe")


@pytest.mark.parametrize(
    ("encoding", "declared"),
    [
        ("utf-8-sig", "UTF-8"),
        ("utf-16", "UTF-16"),
        ("utf-16", "UTF-8"),
        ("utf-16-be", "UTF-16"),
        ("utf-8", "UTF-16"),
        ("cp1252", "ISO-8859-1"),
    ],
)
def test_encodings(write, read, encoding, declared):
    text = tmx(SIZE, prolog=f'<?xml version="1.0" encoding="{declared}"?>')
    assert read(write("a.TMX.gz", text.encode(encoding))).pairs == [("size", "Größe")]


def test_bytes_that_do_not_decode(write, read):
    name = write("a.tmx", tmx(VALVE, SIZE).encode("cp1252"))
    with pytest.raises(LexiloomError, match=r"a.tmx, line 4: .*--encoding a.tmx=cp1252"):
        read(name)
    assert read(name, encoding="a.tmx=cp1252").pairs[1] == ("size", "Größe")


@pytest.mark.parametrize(
    ("segment", "text"),
    [
        ('a <bpt i="1">&lt;b></bpt>big<ept i="1">&lt;/b></ept> <hi>red <g>cat</g></hi>', "a big red cat"),
        ("see <ph>{note <sub>a <hi>footnote</hi></sub>}</ph>here<ut>x</ut><it>y</it>", "see here"),
        (r"first<ph>\line </ph>second<ph>&lt;br/></ph>third<ph type='lb'/>fourth", "first second third fourth"),
        (r"optio<ph>\-</ph>nal co<ph>\_</ph>op <bpt>b</bpt>W<ept>b</ept>ord", "optional co-op Word"),
        ('Title<ph x="1"/>Next in<ph x="2"/>side', "Title Next inside"),
        (" a\n\tb\u2028c\x85d\xa0e\u0301 ", "a b c d\xa0é"),
        ("co\x1eop opt\x1fional a&#xB;b&#0;&#31;", "co-op optional a b"),
        ("<![CDATA[a </tu> <b>]]><!-- </tu> --> &lt;i&gt; %s", "a </tu> <b> <i> %s"),
    ],
)
def test_running_text(write, read, segment, text):
    assert read(write("a.tmx", tmx(unit(en=segment, de="x")))).pairs == [(text, "x")]


def test_empty_missing_and_repeated_variants(write, read):
    old = '<tu><tuv lang="EN"><seg>a</seg></tuv><tuv lang="fr"/><tuv lang="DE-01"><seg>b</seg></tuv></tu>'
    twice = unit(("de", " "), ("de", "d"), ("de", "e"), en="c")
    result = read(write("a.tmx", tmx(old, unit(en="x", de=""), twice, "<tu/>", unit(fr="f", de="g"))))
    assert result.pairs == [("a", "b"), ("c", "d"), ("f", "g")]
    assert [segment.line for segment in result.items] == [3, 5, 7]
    assert result.report.counts == {reasons.UNTRANSLATED: 2}


@pytest.mark.parametrize(
    ("languages", "texts"),
    [
        (None, {"en": "color", "zh": "颜色", "zh-Hant": "顏色"}),
        ("en-US,en_gb", {"en-US": "color", "en-GB": "colour"}),
        ("zh-TW,en-GB", {"zh-TW": "顏色", "en-GB": "colour"}),
        ("Chinese,eng", {"zh": "颜色", "en": "color"}),
    ],
)
def test_variants(write, read, languages, texts):
    variants = unit(("zh-CN", "颜色"), ("en-GB", "colour"), ("zh-TW", "顏色"), ("en-US", "color"))
    [found] = read(write("a.tmx", tmx(variants, source="en-US")), languages=languages).texts
    assert list(found.items()) == list(texts.items())


def test_a_plain_code_takes_the_only_script_there_is(write, read):
    write("a.tmx", tmx(unit(("zh-TW", "顏色"), en="colour")))
    assert read("a.tmx", languages="en,zh").texts == [{"en": "colour", "zh": "顏色"}]
    write("b.tmx", tmx(unit(("zh-CN", "颜色"), en="colour")))
    assert read(".", languages="en,zh").texts == [{"en": "colour", "zh": "颜色"}]


def test_variants_of_one_language_need_naming(write, read):
    with pytest.raises(LexiloomError, match=r"name both with -l.*en-US,en-GB"):
        read(write("a.tmx", tmx(unit(("en-US", "color"), ("en-GB", "colour")))))


BROKEN_UNITS = [
    unit(en="R & D", de="x"),
    unit(en="<b>open", de="x"),
    unit(en="a</b></b></b>", de="x"),
    unit(en="&nbsp;", de="x"),
    unit(en="<hi>" * 5000 + "deep" + "</hi>" * 5000, de="x"),
    VALVE.removesuffix("</tu>"),
    VALVE.removeprefix("<tu>"),
    VALVE.replace('"en"', '"en'),
]


@pytest.mark.parametrize("broken", BROKEN_UNITS, ids=range(len(BROKEN_UNITS)))
def test_a_broken_unit_costs_only_itself(write, read, broken):
    result = read(write("a.tmx", tmx(*[VALVE] * 3000, broken, *[SIZE] * 3000)))
    assert result.pairs == [("valve", "Ventil")] * 3000 + [("size", "Größe")] * 3000
    assert [place.split(":")[0] for place in result.report.places[reasons.BROKEN]] == ["a.tmx, line 3003"]
    assert result.items[-1].line == 6003


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(range(4)), max_size=8), st.integers(120, 400), st.sampled_from(["\n", ""]))
def test_where_blocks_are_cut_changes_nothing(write, read, monkeypatch, kinds, block_size, line_end):
    monkeypatch.setattr(unpacking, "_BLOCK_BYTES", block_size)
    units = [SIZE, unit(en="size", de="<![CDATA[Größe]]><!-- </tu> -->"), f"<!--{VALVE}-->", BROKEN_UNITS[0]]
    result = read(write("a.tmx", tmx(SIZE, *(units[kind] for kind in kinds)).replace("\n", line_end)))
    assert result.pairs == [("size", "Größe")] * (1 + sum(kind < 2 for kind in kinds))
    assert result.report.counts[reasons.BROKEN] == kinds.count(3)


@pytest.mark.parametrize(
    "middle",
    [
        BROKEN_UNITS[0].encode(),
        f"<!--{VALVE * 50}-->".encode(),
        b'</body></tmx><tmx><header srclang="de"/><body>',
    ],
    ids=["broken unit", "long comment", "second memory"],
)
def test_where_a_file_is_cut_into_pieces_changes_nothing(write, monkeypatch, middle):
    write("a.tmx", tmx(*[VALVE] * 500, "|", *[SIZE] * 500).encode().replace(b"|", middle))
    write("b.tmx", tmx(VALVE))

    def outcome():
        source, _ = find_sources(["."], ReadOptions(), report := Report())
        segments = [segment for batch in source.read(report) for segment in batch]
        return [(list(segment.texts.items()), segment.line) for segment in segments], report

    alone = outcome()
    monkeypatch.setattr(unpacking, "_BLOCK_BYTES", 1000)
    assert outcome() == alone
    assert len(alone[0]) > 480


def test_a_label_stays_on_one_line(write, read):
    assert read(write("a.tmx", tmx(VALVE.replace("<tu>", '<tu tuid="a&#10;b">')))).items[0].label == "a b"


def test_a_file_that_was_cut_off_is_read_up_to_there(write, read):
    result = read(write("a.tmx", tmx(VALVE, SIZE)[:-40]))
    assert result.pairs == [("valve", "Ventil")]
    assert "a.tmx, line 4: the file ends too early" in result.report.places[reasons.BROKEN]


def test_entities_are_never_expanded(write, read, tmp_path):
    write("private.txt", "private")
    prolog = f'<!DOCTYPE tmx [<!ENTITY a "aaaa"><!ENTITY file SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    result = read(write("a.tmx", tmx(unit(en="&file;", de="x"), unit(en="&a;", de="x"), VALVE, prolog=prolog)))
    assert result.pairs == [("valve", "Ventil")]
    assert result.report.counts == {reasons.BROKEN: 2}


def test_a_long_segment_is_skipped(write, read):
    result = read(write("a.tmx", tmx(unit(en="a" * 65_535, de="x"), unit(en="a" * 65_536, de="y"))))
    assert [texts["de"] for texts in result.texts] == ["x"]
    assert result.report.counts == {reasons.TOO_LONG: 1}


def test_an_endless_unit_is_refused(write, read, monkeypatch):
    monkeypatch.setattr(limits, "XML_UNIT_BYTES", 300_000)
    with pytest.raises(LexiloomError, match="no tu ends within 300,000"):
        read(write("a.tmx", tmx(unit(en="a" * 900_000, de="x"))))


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
def test_memory_does_not_follow_the_file(write):
    code = """import sys; from lexiloom.project.converting import read_segments
print(sum(1 for _ in read_segments(sys.argv[1:])), open("/proc/self/status").read().split("VmHWM:")[1].split()[0])"""

    def peak(count):
        name = write("a.tmx", tmx(*[VALVE] * count))
        segments, size = map(int, subprocess.check_output([sys.executable, "-c", code, name]).split())
        assert segments == count
        return size

    assert peak(80_000) < 1.3 * peak(10_000)


def test_deep_nesting_is_refused(write, read):
    with pytest.raises(LexiloomError, match="nested more than 100 deep"):
        read(write("a.tmx", tmx("<a>" * 500, VALVE)))
