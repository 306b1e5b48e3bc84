"""The text of an HTML fragment, with one block a line."""

import re
from collections.abc import Iterator

import lxml.html
from lxml import etree

from prdual.files.prose import unwrap
from prdual.files.superscripts import settle

CELL_BREAK = " | "

_BLOCKS = re.compile(
    "p|div|li|d[dlt]|h[1-6r]|tr|pre|blockquote|section|article|main|header|[uo]l|table|(?:fig)?caption|br|summary"
    "|address|center|details|figure|fieldset|legend|form|footer|aside|nav|hgroup|menu"
)
_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_UNSEEN = "//head | //script | //style | //template"


def parse(html: str) -> lxml.html.HtmlElement:
    parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    return lxml.html.document_fromstring(html.encode() + b"<p></p>", parser)


def drop(root: lxml.html.HtmlElement, path: str) -> None:
    """Takes out the elements that an XPath finds. Unlike `drop_tree`, this copes with control characters."""
    for element in root.xpath(path):
        element.tag = "dropped"
    etree.strip_elements(root, "dropped", with_tail=False)


def block_text(root: lxml.html.HtmlElement) -> str:
    """A table row is one line, so that its cells can be paired."""
    drop(root, _UNSEEN)
    return block_lines("".join(_pieces(root)))


def block_lines(text: str) -> str:
    """Tidies text that has a newline between blocks and a tab between cells."""
    lines = (
        CELL_BREAK.join(filter(None, (" ".join(cell.split()) for cell in block.split("\t"))))
        for block in settle(text).split("\n")
    )
    return "\n".join(filter(None, lines))


def first_heading(root: lxml.html.HtmlElement) -> str:
    return next((" ".join(settle(heading.text_content()).split()) for heading in root.iter("h1")), "")


def in_paragraphs(root: lxml.html.HtmlElement) -> lxml.html.HtmlElement:
    """A copy in which text that lay loose among blocks has paragraphs. Trafilatura drops or fuses such text."""
    root = parse(_CONTROL.sub("", lxml.html.tostring(root, encoding="unicode")))
    etree.strip_tags(root, "font", "code", "q")  # It would make blocks of the last two, in mid-sentence.
    for element in list(root.iter("body", "div", "center", "blockquote", "section", "article", "main")):
        if element.tag in ("center", "blockquote"):
            element.tag = "div"
        if element.tag == "body" or any(map(_is_block, element)):
            _wrap_loose(element)
    return root


def _is_block(element: lxml.html.HtmlElement) -> bool:
    return element.tag != "br" and bool(_BLOCKS.fullmatch(str(element.tag)))


def _wrap_loose(parent: lxml.html.HtmlElement) -> None:
    children = list(parent)
    paragraph = parent.makeelement("p")
    paragraph.text, parent.text = parent.text, None
    parent.insert(0, paragraph)
    made = [paragraph]
    for child in children:
        if _is_block(child) or any(map(_is_block, child.iterdescendants())):
            made.append(paragraph := parent.makeelement("p"))
            paragraph.text, child.tail = child.tail, None
            child.addnext(paragraph)
        else:
            paragraph.append(child)
    for paragraph in made:
        if not paragraph.text_content().strip():
            parent.remove(paragraph)


def _pieces(root: lxml.html.HtmlElement) -> Iterator[str]:
    """The text, with a newline around each block and a tab around each cell."""
    preformatted = 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        tag, parent = str(element.tag), element.getparent()
        if tag == "pre":
            preformatted += 1 if event == "start" else -1
        if tag in ("td", "th"):
            yield "\t"
        elif _BLOCKS.fullmatch(tag):
            fills_cell = parent is not None and parent.tag in ("td", "th") and len(parent) == 1 and tag == "p"
            yield " " if fills_cell else "\n"
        text = ((element.text if event == "start" else element.tail) or "").replace("\t", " ")
        yield unwrap(text) if preformatted else text.replace("\n", " ")
