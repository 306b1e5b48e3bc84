"""Markdown: the text as a reader sees it, with the front matter as metadata."""

import re
from itertools import pairwise

import yaml
from markdown_it import MarkdownIt

from prdual.files.decoding import decode
from prdual.files.markup import block_text, first_heading, parse
from prdual.files.prose import join_broken, starts_afresh, tidy
from prdual.files.rendering import rendered
from prdual.files.source import Items, Source, printable
from prdual.files.superscripts import raised

_FRONT_MATTER = re.compile(r"---[ \t]*\n(\w+:.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_MARKDOWN = MarkdownIt("commonmark", {"maxNesting": 200}).enable(["table", "strikethrough"])
_NOTE = re.compile(r"^ {0,3}(\[\^[^\]\s]+\]):", re.MULTILINE)
_NOTE_MARK = re.compile(r"\[\^[^\]\s]+\]")
_CARETS = re.compile(r"\^([\d,+\-−–]+|st|nd|rd|th)\^")


def read(source: Source) -> Items:
    metadata, body = _front_matter(tidy(decode(source.whole())))
    root = parse(rendered(_MARKDOWN.render(_with_breaks(_without_note_marks(body)))))
    title, url = metadata.pop("title", "") or first_heading(root), metadata.pop("url", "")
    yield source.document(block_text(root), title=title, url=url, metadata=metadata)


def _without_note_marks(text: str) -> str:
    """Footnotes and `10^3^` are extensions of Markdown. A note stays, as a paragraph."""
    notes = set(_NOTE.findall(text))
    text = _NOTE_MARK.sub(lambda mark: "" if mark.group() in notes else mark.group(), _NOTE.sub("\n", text))
    return _CARETS.sub(raised(r"\1"), text)


def _with_breaks(text: str) -> str:
    """Markdown runs a paragraph's lines together, unless they end in two spaces. People often mean them apart."""
    lines = pairwise([*join_broken(text).split("\n"), ""])
    return "\n".join(f"{line}  " if starts_afresh(line, after) else line for line, after in lines)


def _front_matter(text: str) -> tuple[dict[str, str], str]:
    found = _FRONT_MATTER.match(text)
    try:
        fields = yaml.load(found.group(1), yaml.BaseLoader) if found else None
    except yaml.YAMLError:
        fields = None
    if not found or not isinstance(fields, dict):
        return {}, text
    # Only one level is kept, since YAML's aliases can make a small text stand for a huge value.
    flat = {
        name: ", ".join(part for part in value if isinstance(part, str)) if isinstance(value, list) else value
        for name, value in fields.items()
    }
    return {name: printable(value) for name, value in flat.items() if isinstance(value, str)}, text[found.end() :]
