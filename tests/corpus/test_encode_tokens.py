import pytest

from lexiloom.core.workers import Threads
from lexiloom.corpus.encode import encode
from lexiloom.corpus.strings import Strings
from lexiloom.lang.tags import Tag


def tokens(segment, language="en"):
    text = encode(Strings.of([segment]), language, Threads(1), tagged=False)
    return [(text.words[word], Tag(tag)) for word, tag in zip(text.ids, text.tags, strict=True)]


@pytest.mark.parametrize(
    ("language", "segment", "expected"),
    [
        ("en", "The user’s file isn't open; they're OK.", "The user 's file is n't open ; they 're OK ."),
        ("en-GB", "O'Reilly's 'quoted' users' files", "O'Reilly 's ' quoted ' users ' files"),
        ("en", "full\u2011screen 32-bit 1,2-dichloroethane", "full-screen 32-bit 1,2-dichloroethane"),
        ("en", "and/or 50% a < b > c mg/kg/day 10mg 1-5", "and / or 50 % a < b > c mg / kg / day 10 mg 1 - 5"),
        ("en", "&File Fi&le ~Open _Open Fi_le E_xit Save _as", "File File Open Open File Exit Save as"),
        ("en", "R&D at AT&T, cut & paste", "R&D at AT&T , cut & paste"),
        ("en", '<b>Page</b> <a href="x y">style</a><br/><x id=1/><!-- note -->', "Page style"),
        ("en", "caf&eacute;&nbsp;R&amp;D &lt;b&gt;it&#8217;s &amp;quot;x", "café R&D it 's \" x"),
        ("en", "con\ufb01g cafe\u0301 \ufeffa\u200eb", "config café ab"),
        ("en", "-Take two at 25 °C... e.g. C++", "- Take two at 25 °C ... e.g. C++"),
        ("de", "Ein- und Aus\u00adgabe im SSH\u2010Schlüssel", "Ein- und Ausgabe im SSH-Schlüssel"),
        ("de", "„%s“-Datei, 50%ige Auf\u200clage, 3,5 z.B.", "„ %s “ - Datei , 50%ige Auflage , 3,5 z.B."),
        ("fr", "Barre d’outils jusqu'à l'_éditeur d'%s", "Barre d' outils jusqu' à l' éditeur d' %s"),
        ("fr", "aujourd'hui la main-d'œuvre du 'fichier'\u202f!", "aujourd'hui la main-d'œuvre du ' fichier ' !"),
        ("fr", "Nouveau do_ssier f_ichier en_registrer user_id", "Nouveau dossier fichier enregistrer user_id"),
        ("en", "New fo_lder, time_out", "New folder , time_out"),
        ("de", "Gier-/Roll-Verhältnis [g.U.]", "Gier-/Roll-Verhältnis [ g.U. ]"),
        ("it", "dell'acqua un'ora", "dell' acqua un' ora"),
        ("ca", "l'il·lusió", "l' il·lusió"),
        ("nl", "auto's en e-mail", "auto's en e-mail"),
        ("hi", "फ़ाइल खोलें।", "फ़ाइल खोलें ।"),
        ("ar", "\u200fمَلَفّ جديـــد؟", "مَلَفّ جديد ؟"),
        ("ar", "وللمستند بنسختها وصف بترميز وPDF", "و ل المستند ب نسخة ها وصف ب ترميز و PDF"),
        ("he", "ובמסמכים של הקובץ ב-Windows בחירה", "ו ב מסמכים של הקובץ ב Windows בחירה"),
        ("th", "เลือกโฟลเดอร์ระบบเบรกไฮดรอลิก", "เลือก โฟลเดอร์ ระบบ เบรก ไฮดรอลิก"),
        ("fa", "می\u200cخواهم", "می\u200cخواهم"),
        ("th", "เปิดแฟ้ม(_O) PDF", "เปิด แฟ้ม PDF"),
        ("km", "ខ្មែរ", "ខ្មែ រ"),
        ("my", "မြန်မာ", "မြန် မာ"),
        ("bo", "བོད་སྐད།", "བོད སྐད །"),
        ("yue", "檔案(&F)", "檔 案"),
    ],
)
def test_tokens(language, segment, expected):
    assert [word for word, _ in tokens(segment, language)] == expected.split()


CODES = r"""%s %1$d %-5.2f %lu %qD %(name)s %{name} %1 {0} {} {{name}} ${x} $(ARG1) $HOME %PRODUCTNAME %PATH% %<-O2%>
    <file> &kde; https://example.org/a?b=1&c=2 www.example.org me@example.org /etc/fstab ~/.config C:\Users\me
    src/main.c refs/heads/ README.TXT *.txt .desktop com.sun.star.Text --keep-baud --size=N -f -Wall max_wal_size
    file_name Page_Up __init__ getValue CreateUnoListener std::vector open() 0x1F"""


@pytest.mark.parametrize("language", ["en", "fr", "fi"])
def test_codes_are_single_tokens(language):
    for code in CODES.split():
        assert tokens(f"see {code}.", language) == [("see", Tag.WORD), (code, Tag.CODE), (".", Tag.PUNCT)]


def test_technical_words_are_not_codes():
    words = ["3D", "CO2", "H₂O", "m²", "pH", "mmHg", "mRNA", "iPhone", "LibreOffice", "PostgreSQL", "x86-64", "U.S."]
    assert tokens(" ".join(words)) == [(word, Tag.WORD) for word in words]


def test_chemical_names_are_single_words():
    names = [
        "3-chloro-1,1,1-trifluoroacetone",
        "N,N'-methylenebisacrylamide",
        "2,2'-bipyridine",
        "2-carboxyethyl(methyl)phosphinic",
        "4-(n-butyl)-4,5-dihydrothieno[3,2-b]pyridine",
    ]
    assert [word for word, tag in tokens(f"({', '.join(names)})") if tag != Tag.PUNCT] == names


def test_the_branches_of_a_message_format_are_text():
    segment = "{n, plural, offset:1 =0 {none} one {file} other {# files of {user}}} on {day, date, short}"
    assert [word for word, tag in tokens(segment) if tag == Tag.WORD] == ["none", "file", "files", "of", "on"]


def test_placeholders_part_from_their_neighbours():
    assert [word for word, tag in tokens("%dx%d, file(s), %<not a word%>") if tag == Tag.WORD] == ["x", "file"]


def test_reference_signs_are_numbers():
    assert [tag for _, tag in tokens("(12a, 3,5) (4B) (7')")] == [Tag.PUNCT, Tag.NUM] * 2 + [
        *[Tag.PUNCT, Tag.PUNCT, Tag.NUM] * 2,
        Tag.PUNCT,
    ]


@pytest.mark.parametrize("unit", ["a", "<a ", "%<", "{{", "a/", "a.", "1,", "_", "&", "\u0301", "<!--"])
def test_the_longest_segment_is_covered_to_its_end(unit):
    segment = (unit * 65535)[:65533] + " z"
    text = encode(Strings.of([segment]), "en", Threads(1))
    assert (text.words[text.ids[-1]], text.starts[0], text.ends[-1]) == ("z", 0, 65535)
