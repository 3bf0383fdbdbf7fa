"""Write pairs of English and German text in every format that can be read."""

import csv
import io
import struct
import zipfile
from xml.sax.saxutils import escape

DOCUMENT_PAIRS, PATENT_CLAIMS = 126, 20
LANGUAGES = "en", "de"

TMX = '<?xml version="1.0"?>\n<tmx version="1.4"><header srclang="en"/><body>\n', "</body></tmx>\n"
TMX_UNIT = '<tu>\n<tuv xml:lang="en"><seg>{1}</seg></tuv>\n<tuv xml:lang="de"><seg>{2}</seg></tuv>\n</tu>\n'
CAT_UNIT = """<tu creationdate="20240101T120000Z" creationid="a" changedate="20240101T120000Z" usagecount="1">
<prop type="x-Context">0, 0</prop><prop type="x-Origin">TM</prop><prop type="x-ConfirmationLevel">Translated</prop>
<tuv xml:lang="en-US"><seg>{1}</seg></tuv>\n<tuv xml:lang="de-DE"><seg>{2}</seg></tuv>\n</tu>\n"""
TAGGED = '<bpt i="1" type="bold" x="1"/>{}<ept i="1"/> <ph x="2" type="3"/>{}'
XLIFF = (
    '<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2"><file source-language="en" target-language="de"><body>\n',
    "</body></file></xliff>",
)
XLIFF_UNIT = '<trans-unit id="{0}">\n<source>{1}</source>\n<target>{2}</target>\n</trans-unit>\n'
XLIFF_2 = '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="de"><file>\n', "</file></xliff>"
XLIFF_2_UNIT = '<unit id="{0}"><segment>\n<source>{1}</source>\n<target>{2}</target>\n</segment></unit>\n'
QT = '<TS language="de"><context><name>Window</name>\n', "</context></TS>"
QT_UNIT = """<message>\n<location filename="main.cpp" line="{0}"/>\n<source>{1}</source>\n<comment>{0}</comment>
<translation>{2}</translation>\n</message>\n"""
GETTEXT_HEADER = "Language: de\nContent-Type: text/plain; charset=UTF-8\n"
WORD = '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>{}</w:body></w:document>'
WORD_PARAGRAPH = (
    '<w:p><w:pPr><w:pStyle w:val="Body"/><w:jc w:val="both"/></w:pPr>'
    '<w:r><w:rPr><w:sz w:val="22"/><w:lang w:val="en-GB"/></w:rPr><w:t>{}</w:t></w:r></w:p>'
)


def repeated(path, start, body, end, copies, encoding="utf-8"):
    with path.open("w", encoding=encoding, newline="") as file:
        file.writelines([start, *[body] * copies, end])


def xml(suffix, frame, unit, encoding="utf-8", tagged_every=0):
    def texts(number, pair):
        is_tagged = tagged_every and number % tagged_every == 0
        return (TAGGED.format(*text.partition(" ")[::2]) if is_tagged else text for text in map(escape, pair))

    def write(folder, pairs, copies=1):
        body = "".join(unit.format(number, *texts(number, pair)) for number, pair in enumerate(pairs))
        repeated(folder / f"text{suffix}", frame[0], body, frame[1], copies, encoding)

    return write


def in_several_files(write_one):
    """Give each copy a folder of its own, as for the catalogues of several programs."""

    def write(folder, pairs, copies):
        (first := folder / "0").mkdir()
        write_one(first, pairs)
        for copy in range(1, copies):
            (folder / str(copy)).mkdir()
            for path in first.iterdir():
                (folder / str(copy) / path.name).hardlink_to(path)

    return write


def tsv(folder, pairs, copies):
    repeated(folder / "text.tsv", "en\tde\n", "".join(f"{en}\t{de}\n" for en, de in pairs), "", copies)


def comma_separated(folder, pairs, copies):
    csv.writer(body := io.StringIO()).writerows(pairs)
    repeated(folder / "text.csv", "en,de\r\n", body.getvalue(), "", copies)


def lines(folder, pairs, copies):
    for language, texts in zip(LANGUAGES, zip(*pairs, strict=True), strict=True):
        repeated(folder / f"text.{language}", "", "\n".join(texts) + "\n", "", copies)


def xlsx(folder, pairs):
    import xlsxwriter

    with xlsxwriter.Workbook(folder / "text.xlsx") as book:
        sheet = book.add_worksheet()
        for row, pair in enumerate([LANGUAGES, *pairs]):
            for column, text in enumerate(pair):
                sheet.write_string(row, column, text)


def po(folder, pairs):
    def quoted(text):
        return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'

    entries = (
        f'#: main.c:{number}\nmsgctxt "{number}"\nmsgid {quoted(source)}\nmsgstr {quoted(target)}\n\n'
        for number, (source, target) in enumerate(pairs)
    )
    (folder / "de.po").write_text(f'msgid ""\nmsgstr {quoted(GETTEXT_HEADER)}\n\n{"".join(entries)}', "utf-8")


def mo(folder, pairs):
    messages = [("", GETTEXT_HEADER), *((f"{n}\x04{source}", target) for n, (source, target) in enumerate(pairs))]
    strings = [text.encode() for side in zip(*messages, strict=True) for text in side]
    offset, table = 28 + 8 * len(strings), []
    for string in strings:
        table.append(struct.pack("<2I", len(string), offset))
        offset += len(string) + 1
    header = struct.pack("<7I", 0x950412DE, 0, len(messages), 28, 28 + 8 * len(messages), 0, 0)
    (folder / "de.mo").write_bytes(b"".join([header, *table, b"\0".join([*strings, b""])]))


def versions(pairs, size):
    """Yield the number of each run of pairs, and its texts by language."""
    for start in range(0, len(pairs), size):
        yield start // size, dict(zip(LANGUAGES, zip(*pairs[start : start + size], strict=True), strict=True))


def epo(folder, pairs):
    for number, texts in versions(pairs, PATENT_CLAIMS + 1):
        parts = [
            "<B540>",
            *(f"<B541>{tag}</B541><B542>{escape(own[0])}</B542>" for tag, own in texts.items()),
            "</B540>",
        ]
        for language, (_, *claims) in texts.items():
            numbered = (
                f'<claim num="{n:04}"><claim-text>{escape(text)}</claim-text></claim>\n'
                for n, text in enumerate(claims, 1)
            )
            parts += [f'<claims lang="{language}">', *numbered, "</claims>"]
        root = f'<ep-patent-document lang="en" country="EP" doc-number="{number}" kind="B1">'
        (folder / f"EP{number}.xml").write_text(f"{root}{''.join(parts)}</ep-patent-document>", "utf-8")


def documents(suffix, content):
    def write(folder, pairs):
        for number, texts in versions(pairs, DOCUMENT_PAIRS):
            for language, paragraphs in texts.items():
                (folder / f"manual_{number}_{language}{suffix}").write_bytes(content(paragraphs))

    return write


def txt(paragraphs):
    return "\n\n".join(paragraphs).encode()


def html(paragraphs):
    return ('<!DOCTYPE html><meta charset="utf-8">' + "".join(f"<p>{escape(p)}</p>\n" for p in paragraphs)).encode()


def docx(paragraphs):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "word/document.xml", WORD.format("".join(WORD_PARAGRAPH.format(escape(p)) for p in paragraphs))
        )
    return data.getvalue()


WRITERS = {
    "TSV": tsv,
    "CSV": comma_separated,
    "Line-aligned": lines,
    "XLSX": in_several_files(xlsx),
    "TMX": xml(".tmx", TMX, TMX_UNIT),
    "TMX from a CAT tool": xml(".tmx", TMX, CAT_UNIT, "utf-16", tagged_every=4),
    "XLIFF 1.2": xml(".xlf", XLIFF, XLIFF_UNIT),
    "XLIFF 2": xml(".xlf", XLIFF_2, XLIFF_2_UNIT),
    "PO": in_several_files(po),
    "MO": in_several_files(mo),
    "Qt TS": in_several_files(xml(".ts", QT, QT_UNIT)),
    "EPO XML": in_several_files(epo),
    "TXT": in_several_files(documents(".txt", txt)),
    "HTML": in_several_files(documents(".html", html)),
    "DOCX": in_several_files(documents(".docx", docx)),
}
"""Each takes a folder, the pairs, and how many copies of them to write."""
