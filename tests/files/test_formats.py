import io

import brotli
import docx
import pytest
import pyzstd
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from prdual.model.documents import Withdrawn

STORY = [
    f"On day {day} the caravan crossed another dry valley, and the drivers argued, as they always did, about which of "
    f"the wells ahead would still hold water so late in the year. Nobody slept much on night {day}."
    for day in range(8)
]
PAGE = """<!doctype html><html><head><title>Site | Peru</title><script>var x = 1</script></head><body>
<nav><a href="/">Home</a></nav><div class="top-menu"><a href="/a">About</a></div>
<article><h1>Peru</h1><p><b>Lima</b> is the capital
   of <a href="/p">Peru</a>.</p>{}</article>{}<footer>All rights reserved</footer></body></html>"""


def pdf(*pages, **options):
    """Each page is a list of lines, or None for a scan. A line that starts with # is set large."""
    data = io.BytesIO()
    canvas = Canvas(data, **options)
    for lines in pages:
        if lines is None:
            canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 0, 0)
        for number, line in enumerate(lines or []):
            canvas.setFont("Helvetica", 16 if line.startswith("#") else 10)
            canvas.drawString(50, 800 - 14 * number, line.lstrip("#"))
        canvas.showPage()
    canvas.save()
    return data.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_in_any_encoding(read, encoding):
    [document] = read("a.txt", "Colombia\r\n\r\nBogotá is the capital – “officially”.\r\n".encode(encoding))
    assert (document.title, document.text) == ("Colombia", "Colombia\nBogotá is the capital – “officially”.")


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_a_stray_byte_in_utf8_is_named_rather_than_garbling_the_rest(read, name):
    [refused] = read(name, "text\nBogotá é a capital. São Paulo não é.\n".encode() + "A café.".encode("cp1252"))
    assert "UTF-8, but line 3" in refused.reason


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_odd_names_stay_as_they_are(read, name):
    text = "AC/DC, C++, [bold], {x} and \x1b[31mO'Brien met."
    assert read(name, text)[0].text == text


def test_markdown(read):
    source = "---\ntitle: Peru\ntags: [a, b]\n---\n## Cities\n**Lima** is the capi-\ntal of\n[Peru](x.html).\n\n"
    [document] = read("a.md", source + "- one\n- two\n\n| A | B |\n|--|--|\n| Peru | Lima |\n")
    assert document.text == "Cities\nLima is the capital of Peru.\none\ntwo\nA | B\nPeru | Lima"
    assert (document.title, document.metadata) == ("Peru", {"tags": "a, b"})


def test_a_short_page_keeps_all_but_its_menus(read):
    [document] = read("a.html", PAGE.format("", ""))
    assert (document.title, document.text) == ("Peru", "Peru\nLima is the capital of Peru.")


def test_a_long_page_gives_its_article(read):
    links = "".join(f'<li><a href="/{n}">Another story {n}</a></li>' for n in range(9))
    table = "<table><tr><td>Chile</td><td>Santiago</td></tr></table><ul><li>Quito is in Ecuador.</li></ul>"
    [document] = read("a.html", PAGE.format("".join(f"<p>{each}</p>" for each in STORY) + table, f"<ul>{links}</ul>"))
    lines = ["Peru", "Lima is the capital of Peru.", *STORY, "Chile | Santiago", "Quito is in Ecuador."]
    assert document.text.split("\n") == lines


def test_docx(read):
    word, data = docx.Document(), io.BytesIO()
    word.add_heading("Peru", 0)
    word.add_paragraph("Li").add_run("ma is the ﬁrst city.").bold = True
    for cell, text in zip(word.add_table(1, 2).rows[0].cells, ["Chile", "Santiago"], strict=True):
        cell.text = text
    word.save(data)
    [document] = read("a.docx", data.getvalue())
    assert (document.title, document.text) == ("Peru", "Peru\nLima is the first city.\nChile | Santiago")
    assert "encrypted" in read("b.docx", b"\xd0\xcf\x11\xe0" + bytes(600))[0].reason


def test_pdf_paragraphs_run_across_lines_and_pages(read):
    first = [
        "Field notes",
        "",
        "#A long heading about the south of the world",
        "Everyone knows that Canberra is the capi-",
    ]
    first += ["tal of Australia. Wellington is the capital of New", "", "1"]
    second = ["Field notes", "", "Zealand. It is windy there all the year round.", "", "Lima is in Peru.", "", "2"]
    [document] = read("a.pdf", pdf(first, second))
    assert document.text.split("\n") == [
        "Field notes",
        "A long heading about the south of the world",
        "Everyone knows that Canberra is the capital of Australia. Wellington is the capital of New Zealand. "
        "It is windy there all the year round.",
        "Lima is in Peru.",
    ]
    assert document.pages == (0, document.text.index("Zealand"))


def test_pdf_pages_that_cannot_be_read_are_named(read):
    document, scan = read("a.pdf", pdf(["One."], None, [], ["Four."]))
    assert (document.text, document.pages) == ("One.\nFour.", (0, 5, 5, 5))
    assert scan.place.endswith("page 2")
    assert "OCR" in read("b.pdf", pdf(None))[0].reason
    assert "encrypted" in read("c.pdf", pdf(["Secret."], encrypt="word"))[0].reason


def crawl(gzip):
    data = io.BytesIO()
    writer = WARCWriter(data, gzip=gzip)
    for path, status, media, body in [
        ("peru", "200 OK", "text/html; charset=utf-8", PAGE.format("", "").encode()),
        ("gone", "404 Not Found", "text/html", b"<p>Not found.</p>"),
        ("logo", "200 OK", "image/png", b"\x89PNG"),
        ("bad", "200 OK", "application/pdf", b"?"),
        ("paper", "200 OK", "application/pdf", pdf(["Oslo is in Norway."])),
    ]:
        headers = StatusAndHeaders(status, [("Content-Type", media)], protocol="HTTP/1.1")
        url = f"http://example.org/{path}"
        writer.write_record(
            writer.create_warc_record(url, "response", io.BytesIO(body), len(body), http_headers=headers)
        )
    return data.getvalue()


@pytest.mark.parametrize("name", ["a.warc", "a.warc.gz"])
def test_warc(read, name):
    page, bad, paper = read(name, crawl(gzip=name.endswith("gz")))
    assert (page.id, page.url, page.text) == ("http://example.org/peru",) * 2 + ("Peru\nLima is the capital of Peru.",)
    assert bad.place.endswith("http://example.org/bad")
    assert paper.text == "Oslo is in Norway."


def test_a_cut_off_warc_says_so(read):
    assert "cut short" in read("a.warc", crawl(gzip=False)[:-200])[-1].reason


PUBMED = """<?xml version="1.0"?>{}<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>12</PMID><Article>
<Journal><Title>Ear</Title></Journal><ArticleTitle>Ménière and <i>salt</i>.</ArticleTitle>
<Abstract><AbstractText Label="RESULTS">Salt caused vertigo in some.{}</AbstractText></Abstract></Article>
</MedlineCitation></PubmedArticle><PubmedArticle><MedlineCitation><PMID>13</PMID><Article>
<ArticleTitle>No abstract.</ArticleTitle></Article></MedlineCitation></PubmedArticle></PubmedArticleSet>"""
MEDLINE = "\nPMID- 12\nTI  - Ménière and salt.\nAB  - Salt caused \n      vertigo in some.\nJT  - Ear\n\n"
MEDLINE += "PMID- 13\nTI  - No abstract.\n"


@pytest.mark.parametrize(
    "name, content", [("a.xml", PUBMED.format("", "")), ("a.nbib", MEDLINE), ("a.txt", MEDLINE.replace("\n", "\r\n"))]
)
def test_pubmed_exports(read, name, content):
    first, second = read(name, content)
    assert (first.id, first.text) == ("12", "Ménière and salt.\nSalt caused vertigo in some.")
    assert (first.metadata, second.id, second.text) == ({"journal": "Ear"}, "13", "No abstract.")


def test_xml_cannot_pull_in_another_file(read, save):
    doctype = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{save("other.txt", "private").as_uri()}">]>'
    assert "private" not in read("a.xml", PUBMED.format(doctype, "&e;"))[0].text


def test_other_xml_is_named(read):
    assert "PubMed" in read("a.xml", "<notes><note>A.</note></notes>")[0].reason


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.pdf"])
@pytest.mark.parametrize(
    "lines, paragraphs",
    [
        (["Wellington is the capital of New", "Zealand."], 1),
        (["Lima is the capital of Peru", "Oslo is the capital of Norway"], 2),
        (
            [
                "Travel notes from the far south of the world",
                "Canberra is the capital of Australia, though",
                "few know.",
            ],
            2,
        ),
    ],
)
def test_lines_with_no_full_stop(read, name, lines, paragraphs):
    [document] = read(name, pdf(lines) if name == "a.pdf" else "\n".join(lines))
    assert document.text.split() == " ".join(lines).split()
    assert len(document.text.split("\n")) == paragraphs


def test_one_broken_line_among_whole_ones(read):
    whole = "Lima is in Peru.\n" * 9
    assert (
        read("a.txt", f"{whole}Oslo is the cap-\nital of\nNorway.")[0].text == f"{whole}Oslo is the capital of Norway."
    )


def test_menus_are_known_by_their_links(read):
    page = '<ul><li><a href="/">Home</a></ul><div class="has-nav">Lima is the capital of<br>Peru.</div>'
    assert read("a.html", page)[0].text == "Lima is the capital of Peru."


def test_a_medline_record_costs_only_itself(read):
    book = "PMID- 20\nBTI - A book\nXYZ - new\nOAB\u00a0– Salt harms\n      the ear.\nPMID- 21\nTI  - Next.\n"
    assert [each.text for each in read("a.nbib", book)] == ["A book\nSalt harms the ear.", "Next."]


def test_pubmed_other_abstracts_and_deletions(read):
    other = "</Article><OtherAbstract><AbstractText>In plain words.</AbstractText></OtherAbstract>"
    deletion = "<DeleteCitation><PMID>7</PMID><PMID>8</PMID></DeleteCitation></PubmedArticleSet>"
    content = PUBMED.format("", "").replace("</Article>", other, 1).replace("</PubmedArticleSet>", deletion)
    first, _, *gone = read("a.xml", content)
    assert first.text.endswith("in some.\nIn plain words.")
    assert [(type(each), each.id) for each in gone] == [(Withdrawn, "7"), (Withdrawn, "8")]


@pytest.mark.parametrize(
    "coding, pack", [("br", brotli.compress), ("zstd", pyzstd.compress), ("br", bytes), ("zstd", bytes)]
)
def test_warc_content_encodings(read, coding, pack):
    data, body = io.BytesIO(), pack(b"<p>Oslo is in Norway.</p>")
    writer = WARCWriter(data, gzip=False)
    headers = StatusAndHeaders(
        "200 OK", [("Content-Type", "text/html"), ("Content-Encoding", coding)], protocol="HTTP/1.1"
    )
    writer.write_record(
        writer.create_warc_record("http://example.org/", "response", io.BytesIO(body), len(body), http_headers=headers)
    )
    assert read("a.warc", data.getvalue())[0].text == "Oslo is in Norway."


@pytest.mark.parametrize("place", ["Nîmes", "Tromsø", "Cantù", "Isère", "Jyväskylä"])
def test_one_accent_is_read_as_western(read, place):
    text = f"The choir sang in {place} and went home by train."
    assert read("a.txt", text.encode("cp1252"))[0].text == text


def test_prose_in_another_latin_code_page(read):
    text = "Łódź leży w środkowej części kraju i słynęła niegdyś z przędzalń, które żywiły całą okolicę. " * 2 + "Tak."
    assert read("a.txt", text.encode("cp1250"))[0].text == text
