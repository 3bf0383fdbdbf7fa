import io
import textwrap
import zipfile

import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.inputs import ReadOptions, read_paragraphs
from lexiloom.project.converting import read_segments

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


def test_pptx(write, read, zipped):
    def shape(text, kind="body"):
        return f'<sp><nvPr><ph type="{kind}"/></nvPr><p><r><t>{text}</t></r><fld><t>7</t></fld></p></sp>'

    def relations(**targets):
        items = (f'<Relationship Id="{kind}" Type="x/{kind}" Target="{name}"/>' for kind, name in targets.items())
        return f"<Relationships>{''.join(items)}</Relationships>"

    parts = {
        "ppt/presentation.xml": '<presentation><sldId id="256" r="b"/><sldId id="257" r="a"/></presentation>',
        "ppt/_rels/presentation.xml.rels": relations(a="slides/slide1.xml", b="/ppt/slides/slide2.xml"),
        "ppt/slides/slide1.xml": f"<sld>{shape('Valves')}{shape('Confidential', 'ftr')}</sld>",
        "ppt/slides/slide2.xml": "<sld><p><r><t>Pu</t></r><r><t>mp</t></r><br/><r><t>care</t></r></p></sld>",
        "ppt/slides/_rels/slide2.xml.rels": relations(notesSlide="../notes/n.xml", image="../media/a.png"),
        "ppt/notes/n.xml": f"<notes>{shape('Say hello.')}</notes>",
    }
    [document] = read(write("a_en.pptx", zipped(parts)), write("a_de.txt", "Pumpe"), languages="en,de").items
    assert document.paragraphs["en"] == ["Pump care", "Say hello.", "Valves"]
    assert document.origin(2) == (0, "slide 2")


def test_odt(write, zipped):
    content = """<document-content><body><tracked-changes><p>Deleted</p></tracked-changes><h>Care</h>
    <p>The <span>pu</span>mp<s/>runs<note><note-citation>1</note-citation><note-body><p>Note</p></note-body></note>
    well<annotation><p>Really?</p></annotation>.<line-break/>Stop it.</p><table><p>Cell</p></table></body>
    </document-content>"""
    expected = ["Care", "Note", "The pump runs well.", "Stop it.", "Cell"]
    assert read_paragraphs(write("a.odt", zipped({"content.xml": content}))) == expected
    locked = {"content.xml": "?", "META-INF/manifest.xml": "<manifest><encryption-data/></manifest>"}
    with pytest.raises(LexiloomError, match="password"):
        read_paragraphs(write("a.odt", zipped(locked)))


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_markdown(write, read, end):
    text = """---
        layout: page
        ---
        # The *pump* {#pump}

        See [the seal](http://example.org) and
        Run `check`.[^1] ![logo](a.png)

        ```sh
        make all
        ```
        - [x] One &amp; two

        | A | B<br>C |
        |---|---|

        <div>Boxed</div>

        [^1]: Weekly
        """
    name = write("a.en.md", textwrap.dedent(" " * 8 + text).replace("\n", end))
    [document] = read(name, write("a.de.md", "Pumpe"), languages="en,de").items
    assert list(zip(document.places, document.paragraphs["en"], strict=True)) == [
        *[(4, "The pump"), (6, "See the seal and Run check."), (12, "One & two")],
        *[(14, "A"), (14, "B"), (14, "C"), (17, "Boxed"), (19, "Weekly")],
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.srt",
            "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>The pump</i>\nis very...\n\n"
            "2\n00:00:02,000 --> 00:00:03,000\n...old.\n3\n00:00:03,000 --> 00:00:04,000\n- Seals & rings\n- 42\n\n"
            "4\n00:01:00,000 --> 00:01:01,000\nlater",
        ),
        (
            "a.vtt",
            "WEBVTT\nKind: captions\n\nintro\n00:01.000 --> 00:02.000 align:start\n<v Ann>The pump\n\n"
            "NOTE check\nthis\n\n"
            "00:02.000 --> 00:03.000\nThe pump\nis<00:02.500><c> very</c> old.\n\n"
            "00:03.000 --> 00:04.000\n- Seals &amp; rings\n- 42\n\n01:00.000 --> 01:01.000\nlater\n",
        ),
    ],
    ids=["srt", "vtt"],
)
def test_subtitles(write, name, content):
    assert read_paragraphs(write(name, content)) == ["The pump is very old.", "Seals & rings", "42", "later"]


def test_aligned_sentences_cite_their_lines(write):
    write("a_en.html", "<h1>Pump 12</h1>\n\n<p>Open valve 3 slowly. Wait for 45 seconds.</p>\n<p>Close valve 7.</p>")
    write("a_de.txt", "Pumpe 12\nVentil 3 langsam öffnen. 45 Sekunden lang warten.\nVentil 7 schließen.")
    assert [segment.line for segment in read_segments(["."], ReadOptions("en,de"))] == [1, 3, 3, 4]
