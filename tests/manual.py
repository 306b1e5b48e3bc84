"""The project's Markdown pages, and the examples and links in them."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = sorted(
    str(path.relative_to(ROOT)) for glob in ("*.md", "docs/*.md", "examples/*.md") for path in ROOT.glob(glob)
)
MARKER = re.compile(r"<!-- not run: \w.* -->")


@dataclass(frozen=True)
class Example:
    language: str
    code: str
    marked: bool
    """Whether the page says, on the line above, why it cannot be run in a test."""

    def commands(self):
        """Each shell command, as its text and its words."""
        lines = self.code.replace("\\\n", " ").splitlines() if self.language == "sh" else []
        commands = [(part, shlex.split(part, comments=True)) for line in lines for part in line.split(" && ")]
        return [(text, words) for text, words in commands if words]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(text_of(page))


def examples(page):
    found = tokens(page)
    for before, token in zip(found, found[1:], strict=False):
        indented_command = token.type == "code_block" and token.content.startswith("prdual ")
        language = "sh" if indented_command else token.info
        if language in ("sh", "python", "cypher"):
            yield Example(language, token.content, bool(MARKER.match(before.content)))


def links(page):
    inline = [child for token in tokens(page) for child in token.children or ()]
    targets = [child.attrs.get("href") or child.attrs.get("src") for child in inline]
    return [target for target in targets if target and "://" not in target]


def anchors(page):
    found = tokens(page)
    titles = [token.content for before, token in zip(found, found[1:], strict=False) if before.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}
