"""Settles what a paragraph is, and undoes what typesetting did to the letters."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

WIDEST_WRAP = 160
"""Lines longer than this were not wrapped by a program."""

FULL = 0.8
"""The share of the width that a line and the next word fill when wrapping broke it. Lower joins more headings."""

LONGEST_HEADING = 120

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_CLEAN = _LIGATURES | dict.fromkeys(map(ord, "\0\x1a\u00ad\u200b\u2060\ufeff"), "")
_CLEAN |= dict.fromkeys(map(ord, "\u00a0\u2007\u2009\u202f"), " ") | dict.fromkeys(map(ord, "\u2010\u2011"), "-")
_UNCLEAN = re.compile(f"[{''.join(map(chr, _CLEAN))}]")
_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_BLANK_LINE = re.compile(r"(\n[ \t\r]*\n)")
_SOFT_BREAK = re.compile("\u00ad[ \t]*\n[ \t]*")
_STOP = re.compile(r"[.!?…:。][\"'”’»“)\]]*$")
_INNER_STOP = re.compile(r"[a-z]{2}[.!?] +[A-Z]")
_ITEM = re.compile(r"[-*+•◦▪‣·#>|]+\s|\(?(?:\d{1,2}|[a-z])[.)]\s|[-=_*~]{3}")
_OPEN_WORD = (
    r"\b(?:a|an|the|of|in|on|at|to|by|for|from|with|as|and|or|is|was|are|were|its|der|die|das|des|von|und|ist|im|am)"
)
_OPEN_END = re.compile(rf"(?:[,(]|\w-|{_OPEN_WORD})$")
_SURE_BREAK = re.compile(rf"(?:[^\W\d]-| {_OPEN_WORD})$")
_LAST_WORDS = re.compile(r"[^\W\d]+(?: [^\W\d]+)?\.")
_OPENER = re.compile(r"(?:The|It|In|This|There|We|He|She|They) [a-z]")
_STATEMENT = re.compile(r"(?:[A-Z]\w+ ){1,3}(?:is|was|are|has) ")
_BROKEN_WORD = re.compile(r"([\w-]*[^\W\d])-$")
_WORD = re.compile(r"\w+(?:-\w+)*")
_COMPOUND = re.compile(
    r"(?:well|self|non|half|ill|so|long|short|high|low|best|cross|ex|vice)-.*"
    r"|.*-(?:based|born|known|owned|related|induced|associated|dependent|mediated|treated|free|like|largest|speaking"
    r"|winning|old|year|term|led|made|run|wide|specific)"
)
_LINKS = "and|by|for|in|of|on|the|to|under|upon|am|an|im|a|à|aux?|d|de|del|des|du|en|es|et|l|la|les?|lès|sous|sur|y"
_LINKED = re.compile(rf"[^\n]*-(?:{_LINKS})\n.*|.*\n(?:{_LINKS})-.*")
"""A break beside the small word in "Aix-en-Provence" or "mother-in-law" is at a hyphen of the word's own."""


def tidy(text: str) -> str:
    """Composed accents, no ligatures or invisible characters, and one kind of line end."""
    text = _LINE_END.sub("\n", text)
    if _UNCLEAN.search(text):
        text = _UNCLEAN.sub(lambda found: _CLEAN[ord(found.group())], _SOFT_BREAK.sub("", text))
    return unicodedata.normalize("NFC", text)


def unwrap(text: str) -> str:
    """Joins the lines of each paragraph of hard-wrapped text. Any other text comes back unchanged."""
    if "\n" not in text:
        return text
    lines = [line.strip() for line in text.split("\n")]
    width = _wrapping_width(lines)
    if width:
        return "".join(mend(lines, [runs_on(line, after, width) for line, after in pairwise(lines)])).strip()
    # Text that was pasted together can have some blocks wrapped and others not.
    blocks = _BLANK_LINE.split(text)
    return text if len(blocks) == 1 else "".join(block if block.isspace() else unwrap(block) for block in blocks)


def is_wrapped(lines: Sequence[str]) -> bool:
    """Whether these are lines of prose, broken where they were full."""
    return bool(_wrapping_width(lines))


def join_breaks(paragraph: str) -> str:
    """Takes out the line breaks that someone put inside a sentence."""
    if "\n" not in paragraph:
        return paragraph
    lines = [line.strip() for line in unwrap(paragraph).split("\n")]
    return "".join(mend(lines, [runs_on(line, after, float("inf")) for line, after in pairwise(lines)]))


def runs_on(line: str, after: str, width: float) -> bool:
    """Whether, in text wrapped at `width`, a line's paragraph goes on in the next."""
    if not line or not after or not any(map(str.isalnum, line)):
        return False
    if _ITEM.match(after):
        return after[0].isdigit() and bool(_OPEN_END.search(line[-8:])) and _is_full(line, after, width)
    if _STOP.search(line[-8:]):
        return _is_full(line, after, width)
    if after[0].islower() or _OPEN_END.search(line[-8:]):
        return True
    return _is_full(line, after, width) and not starts_afresh(line, after)


def starts_afresh(line: str, after: str) -> bool:
    """Whether a line with no full stop is a heading, a list's item or a table's row, whatever its length."""
    if not after[:1].isupper() or _OPEN_END.search(line[-8:]) or not line[:1].isupper():
        return False
    if _STATEMENT.match(after) and "," not in line and "." not in line:
        return line.rpartition(" ")[2].islower() or bool(_STATEMENT.match(line))
    return bool(_OPENER.match(after)) or line.istitle() and after.istitle() and not _STOP.search(after[-8:])


def mend(lines: Sequence[str], joins: Sequence[bool]) -> list[str]:
    """Each line with its new ending: a space or the rest of its word where it joins the next, otherwise a newline."""
    words = _Words(lines)
    mended = [
        words.ending(line, after) if join else line and f"{line}\n"
        for (line, after), join in zip(pairwise(lines), joins, strict=True)
    ]
    return [*mended, *lines[-1:]]


def join_broken(text: str) -> str:
    """Joins only the lines that plainly cannot end a paragraph: at half a word, or at a word such as "of"."""
    lines = text.split("\n")
    joins = [after[:1].isalpha() and bool(_SURE_BREAK.search(line[-8:])) for line, after in pairwise(lines)]
    return "".join(piece or "\n" for piece in mend(lines, joins)).rstrip("\n") if any(joins) else text


def heading(text: str) -> str:
    """The first line, if it reads as a heading over what follows."""
    first, _, rest = text[: 4 * LONGEST_HEADING].partition("\n")
    return first if rest and len(first) <= LONGEST_HEADING and not _STOP.search(first) else ""


def _is_full(line: str, after: str, width: float) -> bool:
    return len(line) + 1 + len(after.partition(" ")[0]) >= FULL * width


def _wrapping_width(lines: Sequence[str]) -> int:
    """The width at which the lines were wrapped, or 0. Wrapping fills most lines, and ends them in mid-sentence."""
    breaks = [(line, after) for line, after in pairwise(lines) if line and after]
    if not breaks:
        return 0
    width = sorted(len(line) for line, _ in breaks)[len(breaks) * 9 // 10]
    if width > WIDEST_WRAP:
        return 0
    filled = [line for line in lines if line]
    if sum(len(line) > width + 25 for line in filled) * 10 > len(filled):
        return 0
    full = [(line, after) for line, after in breaks if _is_full(line, after, width) and not _ITEM.match(after)]
    broken = sum(_in_mid_sentence(line, after) for line, after in full)
    has_sentences = any(_STOP.search(line[-8:]) or _INNER_STOP.search(line) for line in filled)
    return width if has_sentences and broken and 4 * broken >= len(full) and 6 * broken >= len(breaks) else 0


def _in_mid_sentence(line: str, after: str) -> bool:
    if _STOP.search(line[-8:]) or " " not in line or _OPENER.match(after):
        return False
    is_prose = _INNER_STOP.search(line) and after[0].isalpha() or line.count(" ") > 4 and _LAST_WORDS.fullmatch(after)
    return after[0].islower() or bool(_OPEN_END.search(line[-8:]) or is_prose)


class _Words:
    """Tells "capi-tal" from "well-known" by how the document spells its words elsewhere."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines

    @cached_property
    def _whole(self) -> set[str]:
        # An underscore glues the halves of each broken word, so that neither they nor their sum count as seen.
        return set(_WORD.findall("\n".join(self._lines).lower().replace("-\n", "_")))

    def ending(self, line: str, after: str) -> str:
        broken = line.endswith("-") and _BROKEN_WORD.search(line[-60:])
        if not broken or not (rest := _WORD.match(after)):
            return line if re.search(r"\w[-–—/]$", line[-2:]) else f"{line} "
        first, second = broken.group(1), rest.group()
        if f"{first}{second}".lower() in self._whole:
            return line[:-1]
        if len(second) == 1 and after[1:2] in ("'", "’"):  # "Côte-d'Or"
            return line
        if second in ("and", "or", "und", "oder"):
            return f"{line} "
        return line if self._is_compound(first, second) else line[:-1]

    def _is_compound(self, first: str, second: str) -> bool:
        if not second[0].islower() or _LINKED.fullmatch(f"{first}\n{second}"):
            return True
        if f"{first}-{second}".lower() in self._whole:
            return True
        # In "cispla-tin-induced" only the two parts at the break say what kind of hyphen it is.
        first, second = first.rpartition("-")[2], second.partition("-")[0]
        if len(first) == 1 or first.isupper():
            return True
        first = first.lower()
        if f"{first}-{second}" in self._whole or _COMPOUND.fullmatch(f"{first}-{second}"):
            return True
        return min(len(first), len(second)) > 3 and {first, second} <= self._whole
