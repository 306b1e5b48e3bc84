import pytest

FILLER = "<p>The harbour master wrote up his log each evening, whatever the weather had been that day.</p>" * 15
PAPER = (
    "<PubmedArticleSet><PubmedArticle><PMID>1</PMID><ArticleTitle>{}</ArticleTitle></PubmedArticle></PubmedArticleSet>"
)
FORMS = {"a.html": "<p>{}</p>", "long.html": "<p>{}</p>" + FILLER, "a.md": "{}", "a.xml": PAPER}


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize(
    "markup, shown",
    [
        ("About 10<sup>5</sup> cells in 3 cm<sup>2</sup> at 10<sup>−4</sup> M.", "About 10⁵ cells in 3 cm² at 10⁻⁴ M."),
        ("Ca<sup>2+</sup>, <sup>14</sup>C and H<sub>2</sub>O on the 3<sup>rd</sup>.", "Ca²⁺, ¹⁴C and H2O on the 3rd."),
        ("It grew by 10<sup>2.5</sup> in Apc<sup>Min</sup> mice.", "It grew by 10^2.5 in Apc^Min mice."),
        ("Ines<sup>a</sup> left Bruges.<sup>3–5</sup>Joost stayed.", "Ines left Bruges. Joost stayed."),
        ("She left the UK<sup>2</sup> in 1990<sup>4</sup>.<sup>[who?]</sup>", "She left the UK in 1990."),
        ("She typed <code>go</code> and said <q>now</q> twice.", "She typed go and said now twice."),
        ("She left <del>Ghent</del> <s>Ypres</s> <strike>Mons</strike> Bruges.", "She left Bruges."),
    ],
)
def test_raised_and_struck_text(read, name, markup, shown):
    assert read(name, FORMS[name].format(markup))[0].text.split("\n")[0] == shown


@pytest.mark.parametrize(
    "unseen",
    [
        "<span hidden>Ghent</span>",
        '<span style="color: red; DISPLAY: none">Ghent</span>',
        '<span style="visibility:hidden"><b>Ghent</b></span>',
        '<span style="font-size:0">Ghent</span>',
        '<span style="text-decoration: underline line-through">Ghent</span>',
        *(f'<span class="{name}">12</span>' for name in ("gone", "old", "mark")),
    ],
)
def test_styles_hide_and_strike(read, unseen):
    sheet = ".gone{display:none} p .old{text-decoration-line:line-through} .mark{vertical-align:super}"
    sheet += "a:-odd-thing{text-decoration:line-through} @media print{p{display:none}}"
    assert read("a.html", f"<style>{sheet}</style><p>She left{unseen} Bruges.</p>")[0].text == "She left Bruges."


def test_a_page_that_waits_for_its_script_is_read(read):
    assert (
        read("a.html", '<script src="a"/><div hidden><article>She left Bruges.</article></div>')[0].text
        == "She left Bruges."
    )


def test_markdown_extensions(read):
    source = "She left ~~Ghent~~ Bruges[^a] with 10^3^ of `[^x]`.\n\n[^a]: Reluctantly.\n\n" + "> " * 30 + "Deep."
    assert read("a.md", source)[0].text == "She left Bruges with 10³ of [^x].\nReluctantly.\nDeep."


@pytest.mark.parametrize("count", [40, 2500])
@pytest.mark.parametrize("line", ["<font size=2>{}<br>", "<div>{}", "<p><i>{}", "<center>{}<br>", "{}<br>"])
def test_unclosed_tags_lose_nothing(read, line, count):
    lines = [f"Barge {number} came up the canal with coal." for number in range(count)]
    assert read("a.html", "".join(map(line.format, lines)))[0].text.split("\n") == lines


def test_a_long_page_with_a_control_character(read):
    assert read("a.html", f"<div>A bell\x07 rang.{FILLER}</div>")[0].text.startswith("A bell\x07 rang.\nThe harbour")


@pytest.mark.parametrize(
    "label, encoding, text",
    [
        ("ISO-8859-1", "cp1252", "“Café” – €5."),
        ("us-ascii", "cp1252", "Café – €5."),
        ("iso-8859-2", "iso-8859-2", "Łódź."),
    ],
)
def test_a_declared_encoding_means_what_it_does_to_browsers(read, label, encoding, text):
    assert read("a.html", f'<meta charset="{label}"><p>{text}</p>'.encode(encoding))[0].text == text


@pytest.mark.parametrize(
    "name, content, kind",
    [
        ("wire.txt", "<DOC>\n<DOCNO> 1 </DOCNO>\n<TEXT>\nShe left.\n</TEXT>\n</DOC>", "SGML or XML"),
        ("wire", '<?xml version="1.0"?><feed><item>She left.</item></feed>'.encode("utf-16"), "SGML or XML"),
        ("wire.sgm", "She left.", ".sgm"),
        ("letter.txt", "{\\rtf1 She left.}", "RTF"),
        ("paper", "% draft\n\\documentclass{article}", "LaTeX"),
    ],
)
def test_other_markup_is_refused_by_name(read, name, content, kind):
    assert kind in read(name, content)[0].reason


def test_text_with_angle_brackets_stays_text_and_a_fragment_is_html(read):
    for text in ("<ines> Hello.\n<joost> Hello.", "Close it with </div>.\nThen save."):
        assert read("a.txt", text)[0].text == text
    assert read("a.txt", "<p>She <b>left</b>.</p>")[0].text == "She left."
