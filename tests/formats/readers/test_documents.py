import io
import textwrap
import zipfile

import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.inputs import read_paragraphs

PARAGRAPHS = [
    "Maintenance",
    "The pump is checked once a week by the operator, who looks for leaks at the seal and listens for noise from the "
    "bearings. Worn parts are replaced at once, and the work is noted in the log that hangs beside the control panel.",
    "- Close the inlet valve before the housing is opened, and wait until the pressure has dropped to zero.",
    "- Drain the housing.",
]


def docx(body, **parts):
    namespaces = 'xmlns:w="urn:w" xmlns:mc="urn:mc"'
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in {**parts, "document": f"<w:body>{body}</w:body>"}.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {namespaces}>{content}</w:{name}>")
    return data.getvalue()


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


@pytest.mark.parametrize("gap", ["\n", "\r\n\r\n"])
@pytest.mark.parametrize("width", [45, 72, 1000])
def test_text_wrapped_or_not(write, gap, width):
    text = gap.join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)
    assert read_paragraphs(write("a.txt", text)) == PARAGRAPHS


def test_short_lines_are_not_joined(write):
    lines = ["Open the inlet valve of the pump", "Close the outlet valve of the pump", "the seal", "the bearing"]
    assert read_paragraphs(write("a.txt", "\n".join(lines))) == lines


def test_words_broken_at_the_line_end(write):
    text = "the bearing of the pump and the second bear-\ning of the motor are both held by the well-\nknown clamp."
    assert read_paragraphs(write("a.txt", text)) == [
        "the bearing of the pump and the second bearing of the motor are both held by the well-known clamp."
    ]


def test_html(write):
    page = """<!DOCTYPE html><meta charset="iso-8859-1"><title>Größe</title><style>p {}</style><script>"<p>x"</script>
    <h1>The <b>p</b>ump’s\n seal</h1><p>One &amp; two<br>and three<br>Four<!-- no --><ul><li>a<li>b</ul>
    <table><tr><td>c<td>d</table>"""
    expected = ["Größe", "The pump’s seal", "One & two and three", "Four", "a", "b", "c", "d"]
    assert read_paragraphs(write("a.htm", page.encode("cp1252"))) == expected


def test_deep_and_empty_html(write):
    assert read_paragraphs(write("a.html", "<div>" * 5000 + "deep" + "</div>" * 5000 + "after")) == ["deep", "after"]
    assert read_paragraphs(write("a.html", "")) == []


def test_docx(write):
    box = f"<w:p>{run('Box')}</w:p>"
    once_hidden = "<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>"
    body = f"""<w:p><w:pPr><w:tabs><w:tab/></w:tabs><w:rPr><w:vanish/></w:rPr></w:pPr>
    {run("Pu")}<w:ins>{run("mp")}</w:ins>
    <w:del><w:r><w:delText>old</w:delText></w:r></w:del><w:r><w:tab/><w:instrText>PAGE</w:instrText></w:r>
    <w:r><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></w:r>
    {run("hidden", "<w:vanish/>")}{run("seal", once_hidden)}</w:p>
    <w:p/><w:tbl><w:tr><w:tc><w:p>{run("Cell")}</w:p></w:tc></w:tr></w:tbl>"""
    content = docx(body, footnotes=f"<w:footnote><w:p>{run('Note')}</w:p></w:footnote>")
    assert read_paragraphs(write("a.docx", content)) == ["Box", "Pump seal", "Cell", "Note"]


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"text", "not a .docx"), (docx("<w:p>"), "not well-formed"), (docx(" " * 20_000_000), "200 times its size")],
    ids=["no zip", "broken", "bomb"],
)
def test_bad_docx(write, content, message):
    with pytest.raises(LexiloomError, match=message):
        read_paragraphs(write("a.docx", content))


def test_characters_of_the_symbol_font(write):
    in_font = run("W", '<w:rFonts w:ascii="Symbol"/>')
    body = f'<w:p>{run("5 ")}<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>{run("m, 3 ")}{in_font}</w:p>'
    assert read_paragraphs(write("a.docx", docx(body))) == ["5 μm, 3 Ω"]


@pytest.mark.parametrize(
    ("suffix", "content", "origins"),
    [
        ("html", "<p>One\ntwo</p><!--\n--><p\nid=a>\n\n<b>Three</b>\n<p>Four", [(1, ""), (6, ""), (7, "")]),
        ("txt", "\nOne\n\nTwo\n", [(2, ""), (4, "")]),
        ("docx", docx(f"<w:p>{run('One')}</w:p>" * 2), [(0, "paragraph 1"), (0, "paragraph 2")]),
    ],
    ids=range(3),
)
def test_paragraphs_know_where_they_stand(write, read, suffix, content, origins):
    [document] = read(write("a_de.txt", "Eins"), write(f"a_en.{suffix}", content), languages="en,de").items
    assert document.file == f"a_en.{suffix}"
    assert [document.origin(number) for number in range(len(document.paragraphs["en"]))] == origins
