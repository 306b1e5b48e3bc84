"""Cuts a document into sentences by rule.

sentencex proposes the cuts, by its rules for English. A document's language is not known at ingest, so the
corrections here cover German too, and mend what a stray quote or bracket merges.
"""

import re
from collections.abc import Iterator

from sentencex import segment

LONGEST_SENTENCE = 2000
"""Longer stretches are cut at a clause or a word. It bounds the parser's work, and the reach of a stray quote."""

_PARAGRAPH = re.compile(r"\S[^\n\r]*")
_OPENER = r"[\"”’)]* +[\"“„(]?(?:The|It|He|She|They|We|This|These|That|There|In|But|His|Her|Its|Der|Die|Das|Er|Sie|Es) "
_MISSED_END = re.compile(
    rf"[.!?](?:(?<=[a-zß-ÿ]{{5}}\.)|(?<=\d{{3}}\.)|(?<=[^\s.]{{2}}.)(?={_OPENER}))[\"”’)]* +(?=[\"“„(]?[A-ZÀ-Þ])"
)
"""A sure end, which sentencex passes over inside quotes and brackets."""

_NEVER_LAST = re.compile(
    r"Mrs?|Ms|Dr|Prof|Gen|Lt|Col|Sgt|Capt|Gov|Sen|Rep|Rev|Mt|Ft|approx|vs"
    r"|bzw|ca|vgl|ggf|evtl|inkl|sog|geb|gest|Nr|Mio|Mrd|Hl|Abs|Bd|Dipl|ehem|bspw|z\.[BT]|d\.h|u\.a"
)
_SELDOM_LAST = re.compile(r"[^\W\d]{1,2}|Chr|etc|usw|min|spp|Inc|Ltd|Corp|.*[./][a-z]{1,2}")
"""What ends no sentence if a small letter follows."""
_BEFORE_ORDINAL = re.compile("am|im|vom|zu[mr]|beim|de[mnrs]|die|das|(?:sein|ihr)e[mnr]?", re.IGNORECASE)
_AFTER_ORDINAL = re.compile(
    r" ?(?:(?:Januar|Jänner|Februar|März|Mai|Juni|Juli|Oktober|Dezember|Jh)\b|Jahr(?:hundert|tausend)"
    r"|(?:April|August|September|November) \d{3,4}\b|(?:bis|und|oder) )"
)
_GLUED_START = re.compile(r"[A-ZÀ-Þ](?:[a-zß-ÿ]| )|[\"“<(]")
_SOFT_CUTS = ("; ", ", ", " ", "\t")


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence, without the white space around it. All other text is in some sentence."""
    for paragraph in _PARAGRAPH.finditer(text):
        start, stop = paragraph.span()
        while start < stop:
            window = text[start : min(start + LONGEST_SENTENCE, stop)]
            cuts = _cuts(window)
            if start + len(window) == stop:
                cuts.append(len(window))
            at = 0
            for cut in cuts or [_forced_cut(window)]:
                if sentence := window[at:cut].strip():
                    first = start + window.index(sentence[0], at)
                    yield first, first + len(sentence)
                at = cut
            start += at


def _cuts(text: str) -> list[int]:
    """Where each sentence but the first starts."""
    cuts, at = [], 0
    for piece in segment("en", text):
        end = at + len(piece)
        if missed := _MISSED_END.search(text, at, end):
            cuts += [found.end() for found in _MISSED_END.finditer(text, missed.start(), end)]
        cuts.append(at := end)
    return [cut for cut in cuts if 0 < cut < len(text) and _is_end(text, cut)]


def _is_end(text: str, cut: int) -> bool:
    before = text[max(cut - 24, 0) : cut]
    if before[-1] == "." and not text[cut].isspace():
        # With no space after it, a full stop is more often inside "U.N.", ".NET" or "mg./kg".
        return (before[-3:-1].isalnum() or before.endswith(").")) and bool(_GLUED_START.match(text, cut))
    before = before.rstrip()
    if not before.endswith("."):
        # Neither "Listen Up! was a series" nor "1) saline, 2) glucose" is two sentences.
        return not text[cut].islower() and not (before[-1:].isalpha() or before.endswith(","))
    before, _, last = before[:-1].rpartition(" ")
    last = last.lstrip('("“„')
    if last.isdigit():
        is_ordinal = _BEFORE_ORDINAL.fullmatch(before.rpartition(" ")[2]) or _AFTER_ORDINAL.match(text, cut)
        return len(last) > 3 or not is_ordinal
    if len(last) == 1 and _NEVER_LAST.fullmatch(before[-2:] + last):
        return False
    return not _NEVER_LAST.fullmatch(last) and not (text[cut].islower() and _SELDOM_LAST.fullmatch(last))


def _forced_cut(window: str) -> int:
    found = (window.rfind(mark, len(window) // 2) for mark in _SOFT_CUTS)
    return next((at + 1 for at in found if at >= 0), len(window))
