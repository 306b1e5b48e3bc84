"""The text of WordprocessingML as Word shows it once all changes are accepted.

Any element that is not named here is a wrapper, and is read through: links, simple fields, content controls, smart
tags, insertions and drawings. So a new kind of wrapper loses no text.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

from prdual.files.prose import join_breaks
from prdual.files.superscripts import raised

Element = Any
Format = dict[str, str]
"""The properties of a run, each with its value."""

_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOT_SHOWN = {"del", "moveFrom", "delText", "instrText", "delInstrText", "rt", "annotationRef", "rPr", "pPr", "sdtPr"}
_OFF = ("0", "false", "off")
_SYMBOL_FONT = dict(
    zip(
        "abcdefghiklmnopqrstuwxyzDFGLPQSWXY£³±´°®¬»¹¥¢-",
        "αβχδεφγηικλμνοπθρστυωξψζΔΦΓΛΠΘΣΩΞΨ≤≥±×°→←≈≠∞′−",
        strict=True,
    )
)


@cache
def _local(tag: object) -> str:
    """Without the namespace, which differs between the strict and the transitional format."""
    return str(tag).rpartition("}")[2]


def attribute(element: Element, name: str, default: str = "") -> str:
    found = () if element is None else element.items()
    return next((str(value) for key, value in found if _local(key) == name), default)


def _format(properties: Element) -> Format:
    return {} if properties is None else {_local(each.tag): attribute(each, "val", "1") for each in properties}


def _is_unseen(format: Format) -> bool:
    return any(format.get(name, "0") not in _OFF for name in ("strike", "dstrike", "vanish", "del", "moveFrom"))


class Styles:
    def __init__(self, styles: Iterable[Element]) -> None:
        self._styles = {attribute(style, "styleId"): style for style in styles}
        self._formats: dict[str, Format] = {}

    def format(self, id: str) -> Format:
        if id not in self._formats:
            self._formats[id] = {}  # A style may be based on itself.
            if (style := self._styles.get(id)) is not None:
                base = self.format(attribute(style.find("{*}basedOn"), "val"))
                self._formats[id] = base | _format(style.find("{*}rPr"))
        return self._formats[id]

    def is_title(self, id: str) -> bool:
        name = attribute(self._styles[id].find("{*}name"), "val") if id in self._styles else id
        return name.lower().replace(" ", "") in ("title", "heading1")


class Story:
    """Reads paragraphs and table rows in their order, with a newline after each and a tab after each cell."""

    def __init__(self, styles: Styles) -> None:
        self.title = ""
        self._styles = styles
        self._fields: list[bool] = []
        """For each open field, whether its instruction is still running. Only its result is shown."""
        self._boxes: list[str] = []

    def block(self, element: Element) -> str:
        """Text boxes follow the paragraph that anchors them, whose sentence they would otherwise cut."""
        text = self._text(element, {})
        if self._boxes:
            text, self._boxes = "\n".join([text, *self._boxes, ""]), []
        return text

    def _inside(self, element: Element, format: Format) -> str:
        return "".join([self._text(child, format) for child in element])

    def _text(self, element: Element, format: Format) -> str:
        match name := _local(element.tag):
            case "t":
                return str(element.text or "").replace("\t", " ").replace("\n", " ")
            case "r":
                return self._run(element, format)
            case "p":
                return self._paragraph(element)
            case "tr":
                return "" if element.find("{*}trPr/{*}del") is not None else f"{self._inside(element, format)}\n"
            case "tc":
                cell = self._inside(element, format).strip("\n")
                return f"\n{cell}\n" if "\n" in cell else f"{cell}\t"
            case "txbxContent":
                self._boxes.append(self._inside(element, {}))
            case "AlternateContent":
                return self._one_choice(element, format)
            case "fldChar":
                self._field(attribute(element, "fldCharType"))
            case "sym":
                return _symbol(element)
            case "sdt" if element.find("{*}sdtPr/{*}showingPlcHdr") is not None:
                pass
            case "sup":
                return raised(self._inside(element, format))
            case "den":
                return f"/{self._inside(element, format)}"
            case _ if name not in _NOT_SHOWN:
                return _CHARACTERS.get(name) or self._inside(element, format)
        return ""

    def _paragraph(self, paragraph: Element) -> str:
        properties = paragraph.find("{*}pPr")
        style = "" if properties is None else attribute(properties.find("{*}pStyle"), "val")
        text = join_breaks(self._inside(paragraph, self._styles.format(style)))
        if style and not self.title and self._styles.is_title(style):
            self.title = text
        mark = {} if properties is None else _format(properties.find("{*}rPr"))
        return text if "del" in mark or "moveFrom" in mark else f"{text}\n"

    def _run(self, run: Element, format: Format) -> str:
        if own := _format(run.find("{*}rPr")):
            format = format | self._styles.format(own.get("rStyle", "")) | own
        boxes = len(self._boxes)
        text = "".join([part for child in run if (part := self._text(child, format)) and not any(self._fields)])
        if format and _is_unseen(format):
            del self._boxes[boxes:]
            return ""
        return raised(text) if text and format.get("vertAlign") == "superscript" else text

    def _one_choice(self, choices: Element, format: Format) -> str:
        """The same content is there twice, for new and for old programs."""
        for choice in choices:
            boxes = len(self._boxes)
            if (text := self._inside(choice, format)) or len(self._boxes) > boxes:
                return text
        return ""

    def _field(self, mark: str) -> None:
        if mark == "begin":
            self._fields.append(True)
        else:
            self._fields[-1:] = [False] if mark == "separate" and self._fields else []


def _symbol(symbol: Element) -> str:
    """Symbol fonts have their letters from U+F000 on. All but Symbol itself hold pictures."""
    code = int(attribute(symbol, "char", "20"), 16)
    if attribute(symbol, "font") == "Symbol":
        return _SYMBOL_FONT.get(chr(code & 0xFF), chr(code & 0xFF) if 0x20 < code & 0xFF < 0x40 else " ")
    return chr(code) if 0xFF < code < 0xD800 else " "
