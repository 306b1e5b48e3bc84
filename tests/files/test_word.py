import io
import zipfile

import pytest

from prdual.files.formats import docx

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
STYLES = """<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:styleId="Aside"><w:basedOn w:val="Secret"/></w:style>"""


def word(body, **parts):
    """Each further part is named after its kind of relationship."""
    parts = {"styles": STYLES, **parts}
    links = "".join(f'<Relationship Type="x/{name}" Target="{name}.xml"/>' for name in parts)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as package:
        for name, content in {"document": f"<w:body>{body}</w:body>", **parts}.items():
            package.writestr(f"word/{name}.xml", f"<w:{name} {NAMESPACES}>{content}</w:{name}>")
        package.writestr("word/_rels/document.xml.rels", f"<Relationships>{links}</Relationships>")
    return data.getvalue()


def run(text, format=""):
    return f"<w:r><w:rPr>{format}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs):
    return f"<w:p>{''.join(runs)}</w:p>"


def field(instruction, result):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{mark}"/></w:r>' for mark in ("begin", "separate", "end"))
    return f"{begin}<w:r><w:instrText>IF</w:instrText></w:r>{instruction}{separate}{run(result)}{end}"


HIGH = '<w:vertAlign w:val="superscript"/>'
BOX = f"<w:txbxContent>{paragraph(run('A box.'))}</w:txbxContent>"


@pytest.mark.parametrize(
    "middle, shown",
    [
        *((run("Ghent ", f"<w:{name}/>") + run("Bruges"), "Bruges") for name in ("strike", "dstrike", "vanish")),
        (run("Bruges", '<w:strike w:val="0"/>'), "Bruges"),
        (run("Bruges", "<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>"), "Bruges"),
        (run("Ghent ", '<w:rStyle w:val="Aside"/>') + run("Bruges"), "Bruges"),
        (f"<w:del>{run('Ghent')}</w:del><w:ins>{run('Bruges')}</w:ins>", "Bruges"),
        (f"<w:moveFrom>{run('Ghent')}</w:moveFrom><w:moveTo>{run('Bruges')}</w:moveTo>", "Bruges"),
        *(
            (f"<w:{name}>{run('Bruges')}</w:{name}>", "Bruges")
            for name in ("fldSimple", "hyperlink", "smartTag", "customXml", "dir", "bdo")
        ),
        (field(field("", "Ghent"), "Bruges"), "Bruges"),
        (f"<w:sdt><w:sdtContent>{run('Bruges')}</w:sdtContent></w:sdt>", "Bruges"),
        (f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{run('Type here')}</w:sdt>{run('Bruges')}", "Bruges"),
        (f"<w:r><w:ruby><w:rt>{run('broozh')}</w:rt><w:rubyBase>{run('Bruges')}</w:rubyBase></w:ruby></w:r>", "Bruges"),
        *(
            (f"<w:r><w:t>east of</w:t><w:{name}/><w:t>Ghent</w:t></w:r>", "east of Ghent")
            for name in ("br", "cr", "tab", "ptab")
        ),
        ("<w:r><w:t>Sint</w:t><w:noBreakHyphen/><w:t>Nik</w:t><w:softHyphen/><w:t>laas</w:t></w:r>", "Sint-Niklaas"),
        ('<w:r><w:t>TNF-</w:t><w:sym w:font="Symbol" w:char="F061"/></w:r>', "TNF-α"),
        (run("Bruges") + run("1", HIGH) + run(",7", HIGH), "Bruges"),
        (run("10") + run("6", HIGH), "10⁶"),
        (
            "<m:oMath><m:sSup><m:e><m:r><m:t>2</m:t></m:r></m:e><m:sup><m:r><m:t>8</m:t></m:r></m:sup></m:sSup></m:oMath>",
            "2⁸",
        ),
    ],
    ids=lambda value: value[-30:],
)
def test_a_run_is_read_as_word_shows_it(read, middle, shown):
    [document] = read("a.docx", word(paragraph(run("They went to "), middle, run(" by boat."))))
    assert document.text == f"They went to {shown} by boat."


@pytest.mark.parametrize(
    "anchor",
    [
        f"<w:drawing>{BOX}</w:drawing>",
        f"<mc:AlternateContent><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback></mc:AlternateContent>",
    ],
    ids=["drawing", "twice"],
)
def test_a_text_box_follows_its_paragraph_once(read, anchor):
    [document] = read("a.docx", word(paragraph(run("They went "), f"<w:r>{anchor}</w:r>", run("by boat."))))
    assert document.text == "They went by boat.\nA box."


def test_blocks(read):
    joined = paragraph("<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>", run("One para")) + paragraph(run("graph."))
    hidden = paragraph('<w:pPr><w:pStyle w:val="Secret"/></w:pPr>', run("Unseen."))
    row = f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph(run('Gone'))}</w:tc></w:tr></w:tbl>"
    address = paragraph("<w:r><w:t>Quay 4</w:t><w:br/><w:t>Bruges</w:t></w:r>")
    parts = {"footnotes": paragraph(run("A note.")), "comments": paragraph(run("A comment.")), "aFChunk": ""}
    document, inserted = read("a.docx", word(joined + hidden + row + address, **parts))
    assert document.text == "One paragraph.\nQuay 4\nBruges\nA note."
    assert inserted.place.endswith("an inserted document")


def test_too_many_paragraphs_are_refused_wherever_they_are(read, monkeypatch):
    monkeypatch.setattr(docx, "MOST_PARAGRAPHS", 50)
    many = paragraph(run("a")) * 51
    for body in (many, f"<w:tbl><w:tr><w:tc>{many}</w:tc></w:tr></w:tbl>"):
        assert "limit of 50 paragraphs" in read("a.docx", word(body))[0].reason
