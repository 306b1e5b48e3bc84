"""Plain text: one document a file."""

import re

from prdual.files.decoding import decode
from prdual.files.prose import heading, join_broken, tidy, unwrap
from prdual.files.source import Items, Source

_QUOTED_MAIL = re.compile("^>+ (?:> )*", re.MULTILINE)


def read(source: Source) -> Items:
    lines = unwrap(_QUOTED_MAIL.sub("", tidy(decode(source.whole())))).split("\n")
    text = join_broken("\n".join(map(str.strip, lines)))
    text = "\n".join(filter(None, text.split("\n")))
    yield source.document(text, title=heading(text))
