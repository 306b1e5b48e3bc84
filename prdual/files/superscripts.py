"""Tells an exponent from a note's mark, so that neither is glued to the word before it."""

import re
import unicodedata

RAISE, LOWER = "\u2e0c", "\u2e0d"
"""What readers put around raised text until `settle` has seen its neighbours. Trafilatura lets these brackets pass."""

_RAISED = re.compile(f"{RAISE}((?:[^{RAISE}{LOWER}\n]|{LOWER}{RAISE})*){LOWER}")
_BRACKETS = re.compile(f"[{RAISE}{LOWER}]")
_SUPERSCRIPT = str.maketrans("0123456789+-−–()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾ⁿⁱ")
_HAS_SUPERSCRIPT = re.compile(r"[0-9+\-−–()ni]+")
_ONE_MARK = r"(?:\d{1,4}|[a-z]|[ivx]{1,5}|[*†‡§¶#]+)"
_MARKS = re.compile(rf"\[.*\]|,|\(?{_ONE_MARK}(?:[,;\s\-–−)(]+{_ONE_MARK}|[*†‡§¶])*[),]?")
_ENDING = re.compile(r"st|nd|rd|th|d|[oa]s?|e|er|re|ère|ème")
_YEAR = re.compile(r"(?<![\d.,])(?:1[5-9]|20)\d\d$")
_BASE = re.compile(r"(?:\d|(?<![^\W\d])(?:[^\W\d]|[kcdmnµμ]m|ft|yd|mi|sec|chi|sin|cos))$")
"""A number, a variable or a unit: what can be raised to a power."""
_ELEMENT = re.compile(r"[A-Z][a-z]?(?![a-z])")
_ISOTOPE = re.compile(r"\d{1,3}m?")


def raised(text: str) -> str:
    return f"{RAISE}{text}{LOWER}"


def settle(text: str) -> str:
    """Gives "10³", "Ca²⁺", "¹⁴C" and "3rd", and drops the marks of notes and citations."""
    return _BRACKETS.sub("", _RAISED.sub(_settled, text)) if RAISE in text else text


def _settled(found: re.Match[str]) -> str:
    whole = _BRACKETS.sub("", found.group(1))
    before, after = found.string[max(found.start() - 8, 0) : found.start()], found.string[found.end() : found.end() + 3]
    if not whole.strip():
        return whole
    shown = _shown(unicodedata.normalize("NFKC", whole.strip()), before, after)
    # A dropped mark may have been all that stood between two words.
    needs_space = not shown and before[-1:].strip() and after[:1].isalnum()
    return f"{shown} " if needs_space or whole[-1].isspace() else shown


def _shown(text: str, before: str, after: str) -> str:
    if text == "TM":
        return "™"
    if before[-1:].isdigit() and _ENDING.fullmatch(text) or text in ("®", "°", "©"):
        return text
    if text.isalpha() and text.islower() and re.search(r"\b(?:M|[Nn]|St?)$", before):  # "Mme", "McKay", "No"
        return text
    is_power = _BASE.search(before) and not _YEAR.search(before) and not re.search(r"[\[*†‡§¶]|\d[,–]\s?\d", text)
    is_isotope = before[-1:] in (" ", "(", "[", "-", "/") and _ISOTOPE.fullmatch(text) and _ELEMENT.match(after)
    if not is_power and not is_isotope and _MARKS.fullmatch(text):
        return ""
    if is_isotope or _HAS_SUPERSCRIPT.fullmatch(text):
        return text.translate(_SUPERSCRIPT).replace("m", "ᵐ")
    return f"^{text}" if before[-1:].isalnum() and " " not in text else f" {text}"
