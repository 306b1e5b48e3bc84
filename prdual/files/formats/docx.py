"""Word documents, with their tables, text boxes, diagrams, footnotes and endnotes."""

import io
import posixpath
from collections import defaultdict
from collections.abc import Iterator
from zipfile import ZipFile

from lxml import etree

from prdual.errors import InputError
from prdual.files.limits import LARGEST_WHOLE_FILE, MOST_PARAGRAPHS, checked_zip
from prdual.files.markup import block_lines
from prdual.files.prose import heading, tidy
from prdual.files.rows import OLD_OFFICE
from prdual.files.source import Items, Source
from prdual.files.word import Element, Story, Styles, attribute

_BLOCKS = ("{*}p", "{*}tr", "{*}sdt", "{*}AlternateContent")
"""What is read in one piece. The last two decide which of their paragraphs are shown."""


def read(source: Source) -> Items:
    data = source.whole(LARGEST_WHOLE_FILE)
    if data.startswith(OLD_OFFICE):
        raise InputError("it is encrypted, or in Word's old format. Save a copy as DOCX without a password")
    with checked_zip(io.BytesIO(data)) as package:
        [main, *_] = _related(package, "")["officeDocument"] or ["word/document.xml"]
        related = _related(package, main)
        story = Story(Styles(style for part in related["styles"] for style in _whole(package, part, "{*}style")))
        parts = [main, *related["diagramData"], *related["footnotes"], *related["endnotes"]]
        text = tidy(block_lines("".join(map(story.block, _blocks(package, parts)))))
    yield source.document(text, title=" ".join(tidy(block_lines(story.title)).split()) or heading(text))
    if related["aFChunk"]:
        yield source.unreadable("Word has not merged it yet. Open the file in Word and save it", "an inserted document")


def _related(package: ZipFile, part: str) -> defaultdict[str, list[str]]:
    """The parts that one part points to, by their kind."""
    folder, name = posixpath.split(part)
    listing, present = posixpath.join(folder, "_rels", f"{name}.rels"), set(package.namelist())
    found = defaultdict(list)
    for link in _whole(package, listing, "{*}Relationship") if listing in present else ():
        target = posixpath.normpath(posixpath.join(folder, attribute(link, "Target"))).lstrip("/")
        if target in present:
            found[attribute(link, "Type").rpartition("/")[2]].append(target)
    return found


def _whole(package: ZipFile, part: str, *tags: str) -> Iterator[Element]:
    """Each element with one of these tags, as soon as its end has been read."""
    with package.open(part) as stream:
        events = etree.iterparse(stream, tag=tags, resolve_entities=False, remove_comments=True, remove_pis=True)
        yield from (element for _, element in events)


def _blocks(package: ZipFile, parts: list[str]) -> Iterator[Element]:
    """The outermost paragraphs and rows. Each is forgotten once it is read."""
    paragraphs = 0
    for element in (element for part in parts for element in _whole(package, part, *_BLOCKS)):
        if (paragraphs := paragraphs + element.tag.endswith("}p")) > MOST_PARAGRAPHS:
            raise InputError(f"it is past the limit of {MOST_PARAGRAPHS:,} paragraphs. Split it into smaller parts")
        if next(element.iterancestors(*_BLOCKS), None) is None:
            yield element
            element.clear()
