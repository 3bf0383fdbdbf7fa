import sys
from dataclasses import fields
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from lexiloom.core.errors import LexiloomError
from lexiloom.core.workers import Threads
from lexiloom.corpus import encode as encoding
from lexiloom.corpus.encode import encode
from lexiloom.corpus.strings import Strings
from lexiloom.corpus.text import Text
from lexiloom.lang.features import CONTINUES, Case, Definite, Gender, Number, Possessor, unpack
from lexiloom.lang.registry import known_codes, language_of
from lexiloom.lang.tags import Tag
from lexiloom.text.extras import require_analyser

SEGMENTS = ["Open the file.", "", "<br/>", "The café's page style", "Open %s", "Check the valve (12a)"] * 20
PIECES = [
    *"ab É1-_&'%<>/.(){ \t\u00ad\u0301😀กเ字の파일",
    "&amp;",
    "<b>",
    "n't",
    "선택한",
    "ファイル",
    "㈱",
    "\u1100\u1161",
]


def encoded(segments, language, **options):
    for package in language_of(language).extra:
        pytest.importorskip(package)
    return encode(Strings.of(segments), language, Threads(1), **options)


def tagged(segment, language):
    text = encoded([segment], language)
    return " ".join(f"{text.words[word]}/{Tag(tag).name}" for word, tag in zip(text.ids, text.tags, strict=True))


def assert_same(one, other):
    for field in fields(Text):
        if field.name != "segments":
            assert np.array_equal(getattr(one, field.name), getattr(other, field.name)), field.name


def test_blocks_threads_and_folders_change_nothing(tmp_path, monkeypatch):
    whole = encoded(SEGMENTS, "en")
    monkeypatch.setattr(encoding, "BLOCK_BYTES", 50)
    assert_same(whole, encode(whole.segments, "en", Threads(3), tmp_path))
    assert_same(whole, Text.load(tmp_path, "en", whole.segments))


@pytest.mark.parametrize("language", ["en", "fr", "th", "ko", "zh", "ja"])
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), max_size=5))
@example([])
@example(["", " "])
def test_any_text_gives_ordered_spans_and_a_clean_vocabulary(language, segments):
    text = encoded(segments, language)
    assert len(text) == len(text.fingerprints) == len(segments)
    assert list(dict.fromkeys(text.ids.tolist())) == list(range(len(set(text.words))))
    assert all(word.strip() for word in text.words)
    assert set(text.tags) <= set(Tag)
    for segment, first, stop in zip(segments, text.offsets, text.offsets[1:], strict=False):
        bounds = [*np.column_stack([text.starts, text.ends])[first:stop].flat, len(segment)]
        assert bounds == sorted(bounds)


@given(st.lists(st.text("abAé", min_size=1, max_size=3), max_size=60))
def test_plain_words_are_split_at_spaces(words):
    text = encoded([" ".join(words)], "hu")
    assert [text.words[word] for word in text.ids] == words
    assert set(text.tags) <= {Tag.WORD}


def test_spans_are_places_in_the_raw_segment():
    segment = "😀 <b>L&apos;é\u00adtat</b> Fi&le"
    text = encoded(["x", segment], "fr")
    spans = [segment[start:end] for start, end in zip(text.starts[1:], text.ends[1:], strict=True)]
    assert spans == ["😀", "L&apos;", "é\u00adtat", "Fi&le"]


def test_fingerprints_see_only_the_words_and_their_order():
    segments = ["Open 3 files.", "OPEN %d FILES", "files open", "Open files now", "12 %s!", ""]
    same, twin, swapped, longer, *empty = encoded(segments, "en").fingerprints
    assert same == twin
    assert len({same, swapped, longer, 0}) == 4
    assert empty == [0, 0]


def test_untagged_text_has_the_same_tokens():
    full, quick = encoded(SEGMENTS, "en"), encoded(SEGMENTS, "en", tagged=False)
    assert np.array_equal(full.ids, quick.ids)
    assert np.array_equal(full.fingerprints, quick.fingerprints)
    assert Tag.WORD not in full.tags
    assert set(quick.tags) == {Tag.WORD, Tag.PUNCT, Tag.NUM, Tag.CODE}


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "Set/VERB page/NOUN style/NOUN"),
        ("en-US", "Invalid/ADJ print/NOUN range/NOUN"),
        ("en", "Close/VERB the/DET check/NOUN valve/NOUN"),
        ("en", "Delete/VERB Selected/PARTICIPLE Rows/NOUN"),
        ("en", "mount/NOUN point/NOUN %s/CODE does/AUX not/PART exist/VERB"),
        ("de", "Ungültiger/ADJ Druckbereich/NOUN im/ADP Dokument/NOUN"),
        ("fr", "Ouvrir/VERB la/DET liste/NOUN des/ADP fichiers/NOUN du/ADP projet/NOUN"),
        ("es", "Cambiar/VERB el/DET tamaño/NOUN del/ADP archivo/NOUN temporal/ADJ"),
        ("it", "Impossibile/ADJ aprire/VERB la/DET valvola/NOUN del/ADP serbatoio/NOUN"),
        ("pt-BR", "Abrir/VERB a/DET válvula/NOUN do/ADP reservatório/NOUN"),
        ("nl", "Ongeldige/ADJ bestandsnaam/NOUN in/ADP de/DET map/NOUN"),
        ("pl", "Usuń/VERB plik/NOUN tymczasowy/ADJ z/ADP katalogu/NOUN"),
        ("fi", "Poista/VERB väliaikainen/ADJ tiedosto/NOUN"),
        ("tr", "Geçici/ADJ dosyayı/NOUN sil/VERB"),
        ("nb", "Slett/VERB midlertidige/ADJ filer/NOUN"),
        ("ru", "Удалить/VERB временный/ADJ файл/NOUN"),
    ],
)
def test_taggers_read_terse_messages(language, expected):
    assert tagged(" ".join(token.partition("/")[0] for token in expected.split()), language) == expected


@pytest.mark.parametrize(
    ("language", "segment", "expected"),
    [
        ("ko", "%s의 <b>출력</b> 파일을(&F)", "%s/CODE 의/ADP 출력/NOUN 파일/NOUN 을/ADP"),
        ("ko", "선택한 SSH 키 찾기", "선택/NOUN 하/VERB ᆫ/PART SSH/NOUN 키/NOUN 찾기/NOUN"),
        ("ko", "%s을(를) 삭제", "%s/CODE 을/ADP (/PUNCT )/PUNCT 삭제/NOUN"),
        ("zh", "打开PDF文件 %s。(_O)", "打开/VERB PDF/NOUN 文件/NOUN %s/CODE 。/PUNCT"),
        ("ja", "<b>出力</b>ファイル{0}を開く", "出力/NOUN ファイル/NOUN {0}/CODE を/ADP 開く/VERB"),
    ],
)
def test_analysers(language, segment, expected):
    assert tagged(segment, language) == expected


@pytest.mark.parametrize(
    ("language", "segment", "word", "expected"),
    [
        ("pl", "Sprawdź poziom płynu hamulcowego", "hamulcowego", [Case.GEN, Number.SING, Gender.MASC]),
        ("cs", "v členských státech", "státech", [Case.LOC, Number.PLUR, Gender.MASC]),
        ("lt", "stabdžių skystis", "stabdžių", [Case.GEN, Number.PLUR, Gender.MASC]),
        ("de", "mit der neuen Pumpe", "neuen", [Case.DAT, Number.SING, Gender.FEM]),
        ("de", "für die neue Pumpe", "Pumpe", [Case.ACC, Number.SING, Gender.FEM]),
        ("sv", "Öppna fönstret", "fönstret", [Case.NOM, Number.SING, Gender.NEUT, Definite.DEF]),
        ("tr", "Dosya adını değiştir", "adını", [Case.ACC, Number.SING, Possessor.THIRD]),
        ("en", "Open the valves", "valves", [Number.PLUR]),
        ("en", "Open the valves", "Open", []),
    ],
)
def test_features(language, segment, word, expected):
    features = encoded([segment], language).features[segment.split().index(word)]
    assert repr(unpack(features)) == repr(expected)


@pytest.mark.parametrize("code", known_codes())
def test_every_language_takes_odd_segments(code):
    language = language_of(code)
    if language.extra:
        pytest.skip("tested with the analysers")
    text = encoded(["", "\u064e", "%s", "ב- ل ก ệ", "Word " * 300, ""], code)
    assert len(text.features) == len(text.tags) == text.offsets[-1]
    assert (Tag.WORD not in text.tags) == language.is_tagged


@given(st.sampled_from(["ar", "he", "th"]), st.lists(st.text("وللمفتهاَושבהקץ-เปิดแฟ้มa1 ", max_size=20), max_size=4))
def test_parted_and_joined_words_share_out_the_text(language, segments):
    text = encoded(segments, language)
    for segment, (first, stop) in zip(segments, pairwise(text.offsets), strict=True):
        spans = zip(text.starts[first:stop], text.ends[first:stop], strict=True)
        assert "".join(segment[start:end] for start, end in spans) == segment.replace(" ", "")
    assert all(text.words)


def test_vietnamese_words_come_from_the_treebank_and_from_the_text():
    def words(segments):
        text = encoded(segments, "vi")
        tokens = slice(text.offsets[1])
        joints = np.where(text.features[tokens] == CONTINUES, "_", " ")
        return "".join(joint + text.words[word] for joint, word in zip(joints, text.ids[tokens], strict=True)).split()

    segments = ["mở tập tin quan trọng", "xoá tập tin", "tập tin mới", "tên tập tin", "lưu tập tin này"]
    assert words(segments[:1]) == ["mở", "tập", "tin", "quan_trọng"]
    assert words(segments) == ["mở", "tập_tin", "quan_trọng"]


def test_korean_morphemes_share_out_their_word():
    text = encoded(["새 선택한 파일"], "ko")
    assert list(zip(text.starts, text.ends, strict=True)) == [(0, 1), (2, 4), (4, 5), (5, 5), (6, 8)]


@pytest.mark.parametrize(("language", "word"), [("ko", "파일 "), ("zh", "文件"), ("ja", "東京")])
def test_analysers_take_the_longest_segment(language, word):
    segment = (word * (65535 // len(word))).strip()
    text = encoded([segment], language)
    assert "".join(text.words[word] for word in text.ids) == segment.replace(" ", "")
    assert text.ends[-1] == len(segment)


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "rjieba", None)
    require_analyser("en")
    with pytest.raises(LexiloomError, match="pip install rjieba"):
        require_analyser("zh-Hant")
