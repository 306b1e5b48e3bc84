"""Word documents, with their tables, text boxes, footnotes and endnotes."""

import io

import mammoth

from prdual.errors import InputError
from prdual.files.limits import LARGEST_WHOLE_FILE, checked_zip
from prdual.files.markup import block_text, drop, first_heading, parse
from prdual.files.prose import heading, tidy
from prdual.files.rows import OLD_OFFICE
from prdual.files.source import Items, Source

_NOTE_MARKS = '//sup[a[contains(@id, "note-ref-")]] | //a[contains(@href, "note-ref-")]'


def read(source: Source) -> Items:
    data = source.whole(LARGEST_WHOLE_FILE)
    if data.startswith(OLD_OFFICE):
        raise InputError("it is encrypted, or in Word's old format. Save a copy as DOCX without a password")
    checked_zip(io.BytesIO(data))
    converted = mammoth.convert_to_html(
        io.BytesIO(data),
        style_map="p[style-name='Title'] => h1:fresh",
        include_embedded_style_map=False,
        convert_image=lambda image: [],
    )
    root = parse(converted.value)
    drop(root, _NOTE_MARKS)
    title = tidy(first_heading(root))
    text = tidy(block_text(root))
    yield source.document(text, title=title or heading(text))
