"""HTML as a browser shows it: parsed by the standard's rules, without what is hidden or struck through."""

import re
from collections.abc import Iterator
from contextlib import suppress

import turbohtml
from turbohtml.cssom import StyleSheet, computed_style

from prdual.files.superscripts import LOWER, RAISE

_WITHDRAWN = 's, strike, del, rt, rp, dialog:not([open]), [hidden]:not([hidden="until-found"])'
_WHOLE_PAGE = "body, main, article, h1"
_STYLED = re.compile(
    r"display\s*:\s*none|visibility\s*:|vertical-align\s*:\s*super|line-through|font-size\s*:\s*0", re.I
)
_STRUCK = re.compile(r"text-decoration[^;]*line-through", re.IGNORECASE)
_NO_SIZE = re.compile(r"font-size\s*:\s*0(?![.\d])", re.IGNORECASE)
_SELF_CLOSED = re.compile(r"<(script|style|title|textarea|iframe)\b[^<>]*/>", re.IGNORECASE)
"""XHTML closes these in their first tag. By HTML's rules they would swallow the rest of the page."""


def rendered(html: str) -> str:
    """Well-formed HTML of a bounded depth, with raised text marked for `superscripts.settle`."""
    page = turbohtml.parse(_SELF_CLOSED.sub("", html), positions=False)
    unseen, high = list(page.select(_WITHDRAWN)), list(page.select("sup, msup > :nth-child(2)"))
    if _STYLED.search(html):
        unseen += _struck(page)
        for element in page.select("body *"):
            style = computed_style(element)
            if style["display"].lower() == "none" or style["visibility"].lower() in ("hidden", "collapse"):
                unseen.append(element)
            elif style["vertical-align"].lower() == "super" and element.tag in ("span", "a", "font", "small"):
                high.append(element)
    for element in high:
        element.insert_before(turbohtml.Text(RAISE))
        element.insert_after(turbohtml.Text(LOWER))
    for element in unseen:
        # A page that hides its very article is waiting for a script to show it.
        if not (element.matches(_WHOLE_PAGE) or element.select_one(_WHOLE_PAGE)) or element.matches("s, strike, del"):
            element.extract()
    return page.serialize()


def _struck(page: turbohtml.Document) -> Iterator[turbohtml.Element]:
    """Computed styles leave out the lines drawn on text."""
    for element in page.select("[style]"):
        style = element.attr("style") or ""
        if _STRUCK.search(style) or _NO_SIZE.search(style) and not element.select_one("*"):
            yield element
    for sheet in page.select("style"):
        for rule in StyleSheet(sheet.text).rules:
            if _STRUCK.search(rule.style.text):
                with suppress(ValueError):  # Browsers, too, skip a rule whose selector they do not know.
                    yield from page.select(rule.selector_text)
