import io
import textwrap

import pytest
from PIL import Image
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

PROSE = (
    "The ferry left the quay before dawn with a load of timber and a few passengers who had slept on deck. "
    "Its master, Ines van der Waal, had made the crossing to Port Saint Mary more often than she could count, and "
    "she took no notice of the swell. By noon the coast was in sight and the cook had begun to sing. "
) * 3


@pytest.fixture
def canvas():
    canvas = Canvas(io.BytesIO())
    canvas.setFont("Helvetica", 10)
    return canvas


@pytest.fixture
def text(read, canvas):
    return lambda: read("a.pdf", canvas.getpdfdata())[0].text


@pytest.mark.parametrize(
    "markup, shown",
    [
        ("They sailed to <strike>Ghent</strike> Bruges by night.", "They sailed to Bruges by night."),
        ("They sailed to <u>Bruges</u> by night.", "They sailed to Bruges by night."),
        ("They sailed to <font color='white'>Ghent</font> Bruges.", "They sailed to Bruges."),
        ("Ines<sup>2</sup> sailed to Bruges.<sup>11,12</sup> Joost stayed.", "Ines sailed to Bruges. Joost stayed."),
        ("It held 10<sup>4</sup> m<sup>3</sup> of CO<sub>2</sub> in all.", "It held 10⁴ m³ of CO2 in all."),
    ],
)
def test_type_is_read_as_it_shows(canvas, text, markup, shown):
    paragraph = Paragraph(markup, getSampleStyleSheet()["Normal"])
    paragraph.wrapOn(canvas, 400, 100)
    paragraph.drawOn(canvas, 50, 700)
    assert text() == shown


def test_a_reviewers_strokes_count_and_a_rule_across_the_page_does_not(canvas, text):
    canvas.drawString(50, 700, "Ghent is the port.")
    canvas.drawString(50, 650, "Bruges is the port.")
    canvas.line(0, 653, 500, 653)
    corners = PDFArray([50, 709, 135, 709, 50, 697, 135, 697])
    note = {
        "Type": PDFName("Annot"),
        "Subtype": PDFName("StrikeOut"),
        "QuadPoints": corners,
        "Rect": PDFArray([50, 697, 135, 709]),
    }
    canvas._addAnnotation(PDFDictionary(note))
    assert text() == "Bruges is the port."


@pytest.mark.parametrize("scanned", [False, True])
def test_invisible_text_is_read_only_over_a_scan(canvas, text, scanned):
    if scanned:
        canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 0, 0, 600, 800)
    canvas.drawString(50, 700, "Seen.")
    canvas.drawString(-500, 680, "Off the page.")
    canvas.drawString(50, 600, "Recognised.", mode=3)
    assert text().split() == ["Seen.", "Recognised."][: 1 + scanned]


def test_white_text_on_a_fill_is_read(canvas, text):
    canvas.rect(40, 690, 200, 25, fill=1)
    canvas.setFillGray(1)
    canvas.drawString(50, 700, "A banner.")
    assert text() == "A banner."


@pytest.mark.parametrize("step", [1, 5])
@pytest.mark.parametrize("x", [20, 520])
@pytest.mark.parametrize("apart", [False, True])
def test_line_numbers_are_left_out(canvas, text, step, x, apart):
    lines = list(enumerate(textwrap.wrap(PROSE, 55), 1))
    strings = [(number, 60, line) for number, line in lines]
    strings += [(number, x, str(number)) for number, _ in lines if number % step == 0]
    for number, left, string in strings if apart else sorted(strings):
        canvas.drawString(left, 800 - 14 * number, string)
    assert " ".join(text().split()) == PROSE.strip()


def test_years_and_ranks_that_count_up_stay(canvas, text):
    rows = [f"{1990 + at} Ines van der Waal of the Bruges Rowing Club {at + 1}" for at in range(6)]
    for at, row in enumerate([*textwrap.wrap(PROSE, 55), *rows]):
        canvas.drawString(60, 800 - 14 * at, row)
    assert " ".join(text().split()).endswith(" ".join(rows))
