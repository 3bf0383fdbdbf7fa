import textwrap

import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import limits
from lexiloom.formats.inputs import read_paragraphs

FIRST = (
    "The pump is checked once a week by the operator, who looks for leaks at the seal and listens for noise from the "
    "bearings of the motor."
)
SECOND = (
    "Worn parts are replaced at once, and the work is noted in the log that hangs beside the control panel, where the "
    "next shift will find it."
)


def pdf(*pages, turned=False):
    """A page is a list of (x, y, text) or (x, y, text, size), from the top left, in Courier."""
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{' '.join(f'{4 + 2 * n} 0 R' for n in range(len(pages)))}] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>",
    ]
    for page in pages:
        content = "0 1 -1 0 800 0 cm " * turned + "".join(
            f"BT /F {size[0] if size else 10} Tf {x} {800 - y} Td <{text.encode('cp1252').hex()}> Tj ET\n"
            for x, y, text, *size in page
        )
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 800 800] /Rotate {90 * turned} "
            f"/Contents {len(objects) + 2} 0 R /Resources << /Font << /F 3 0 R >> >> >>",
            f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        ]
    text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    return f"{text}xref\n0 {size}\n{table}trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{len(text)}\n%%EOF\n"


def column(lines, x=50, y=100, step=12):
    return [(x, y + step * number, line) for number, line in enumerate(lines)]


@pytest.mark.parametrize("step", [12, 22])
@pytest.mark.parametrize("turned", [False, True])
def test_lines_become_paragraphs(write, step, turned):
    page = [(50, 70, "Maintenance", 14), *column(textwrap.wrap(FIRST, 60) + textwrap.wrap(SECOND, 60), step=step)]
    assert read_paragraphs(write("a.pdf", pdf(page, turned=turned))) == ["Maintenance", FIRST, SECOND]


@pytest.mark.parametrize("row_by_row", [False, True])
def test_a_paragraph_goes_on_in_the_next_column(write, row_by_row):
    lines = textwrap.wrap(FIRST, 34) + textwrap.wrap(f"{SECOND[:-1]} and {FIRST.lower()}", 34)
    page = column(lines[:7]) + column(lines[7:], x=300)
    if row_by_row:
        page.sort(key=lambda line: line[1])
    assert " ".join(paragraphs := read_paragraphs(write("a.pdf", pdf(page)))) == " ".join(lines)
    assert len(paragraphs) <= 2


def test_running_heads_and_notes_do_not_cut_a_paragraph(write, read):
    lines = textwrap.wrap(FIRST, 50)
    bodies = [
        [*column(lines[:2], y=680), (50, 730, "See the drawing.", 8)],
        column(lines[2:]),
        column(textwrap.wrap(SECOND, 50)),
    ]
    pages = [[(50, 40, "Pump manual"), *body, (300, 770, f"Page {n} of 3")] for n, body in enumerate(bodies, 1)]
    [document] = read(write("a_en.pdf", pdf(*pages)), write("a_de.txt", "Pumpe"), languages="en,de").items
    assert document.paragraphs["en"] == [FIRST, "See the drawing.", SECOND]
    assert document.origin(2) == (0, "page 3")


def test_hyphens_at_the_ends_of_lines(write):
    lines = [
        "Die Pumpe für die Kühlung hat eine neue Dich-",
        "tung, und das Ventil daneben hat eine alte O-",
        "Ring-Dichtung. Beide sitzen dort an dem Ein-",
        "und Auslass, mit Zu- und Ablauf, wo das Ge-",
        "häuse endet und ein back-up als weiteres back-",
        "up steht.",
    ]
    assert read_paragraphs(write("a.pdf", pdf(column(lines)))) == [
        "Die Pumpe für die Kühlung hat eine neue Dichtung, und das Ventil daneben hat eine alte O-Ring-Dichtung. Beide "
        "sitzen dort an dem Ein- und Auslass, mit Zu- und Ablauf, wo das Gehäuse endet und ein back-up als weiteres "
        "back-up steht."
    ]


def test_tables_lists_contents_and_justified_lines(write):
    page = [
        (50, 50, "Seals . . . . . . . . 12"),
        *[(50, 100, "Seal"), *column(["Rubber of the", "Best Grade"], x=200), (50, 124, "Ring"), (200, 124, "Steel")],
        *[(50, 200, "•"), (70, 200, "Close the valve"), (50, 212, "•"), (70, 212, "drain the pump")],
        *[(50, 300, "The housing is made of grey"), (50, 312, "cast"), (110, 312, "iron"), (170, 312, "without")],
        *[(50, 324, "lining"), (86, 320, "1", 6)],
    ]
    assert read_paragraphs(write("a.pdf", pdf(page))) == [
        *["Seals", "Seal", "Rubber of the Best Grade", "Ring", "Steel", "Close the valve", "drain the pump"],
        "The housing is made of grey cast iron without lining",
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (pdf([], []), "no text, as a scan.*OCR"),
        ("%PDF-1.4 and no more", "damaged"),
        ("", "damaged"),
        (pdf(column(textwrap.wrap(FIRST * 9))), "more than 1,000 characters"),
    ],
    ids=["scan", "damaged", "empty", "long"],
)
def test_what_cannot_be_read(write, monkeypatch, content, message):
    monkeypatch.setattr(limits, "PDF_CHARACTERS", 1000)
    with pytest.raises(LexiloomError, match=message):
        read_paragraphs(write("a.pdf", content))
