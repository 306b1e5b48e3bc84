"""Fills the page's template, with its style, script and data inside it."""

import base64
import hashlib
import json
import re
from collections import Counter
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from prdual.report.contents import Contents, page_data

_SCRIPTS = ("elements.js", "evidence.js", "charts.js", "tables.js", "ranking.js", "report.js")
# Modules inside one file cannot import each other, so they are joined into one, in this order.
_MODULE_SYNTAX = re.compile(r"^import .*\n|^export ", re.MULTILINE)


def render(contents: Contents) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters["grouped"] = "{:,}".format
    script, style = _MODULE_SYNTAX.sub("", "\n".join(map(_asset, _SCRIPTS))), _asset("report.css")
    origins = Counter(fact.origin for fact in contents.tuples if fact.accepted)
    return environment.from_string(_asset("report.html")).render(
        contents=contents,
        origins=origins,
        facts=origins.total(),
        rejected=len(contents.tuples) + len(contents.unlisted) - origins.total(),
        # With no "<" in it, no text of a user's can close the element that holds the data.
        data=json.dumps(page_data(contents), ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        style=style,
        policy=f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; base-uri 'none'",
    )


def _asset(name: str) -> str:
    return files("prdual.report").joinpath(name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
