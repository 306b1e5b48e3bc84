"""Finds the titles of works that stand in quotes, and tells where one without quotes may start."""

from collections.abc import Iterator

from prdual.nlp.lang import common
from prdual.nlp.mentions.tagged import Span, Tagged

LONGEST_TITLE = 14
"""In words. Anything longer in quotes is taken for speech."""
SHORT_TITLE = 4
"""Up to this many words in quotes need only one capital. More finds foreign titles, and takes speech for titles."""


def quoted_titles(tagged: Tagged) -> Iterator[Span]:
    """Each without its quotes, and without a comma or full stop inside them."""
    words, close = tagged.words, -1
    for at in [at for at, word in enumerate(words) if word in common.QUOTES]:
        inside, closing = words[at + 1 : at + LONGEST_TITLE + 2], common.QUOTES[words[at]]
        if at > close and closing in inside and (not tagged.parse.glued(at) or words[at - 1] in "([—–"):
            close = end = at + 1 + inside.index(closing)
            while end > at + 1 and words[end - 1] in (",", ".", ";"):
                end -= 1
            if end > at + 1 and _is_title(tagged, at + 1, end) and not is_nickname(words, at, close):
                yield at + 1, end


def is_nickname(words: list[str], opening: int, closing: int) -> bool:
    """Whether quotes stand inside a name, as in `Charles "Joe" Clark`."""
    around = words[opening - 1 : opening] + words[closing + 1 : closing + 2]
    return closing - opening <= 3 and len(around) == 2 and all(word.istitle() for word in around)


def follows_cue(tagged: Tagged, start: int) -> bool:
    """Whether words such as "the novel" announce a title here."""
    cue = start - 1 - (tagged.word(start - 1) in (",", ":"))
    return cue >= 0 and tagged.words[cue] in tagged.rules.work_cues and tagged.parse.parts[cue] != "PROPN"


def _is_title(tagged: Tagged, start: int, end: int) -> bool:
    words = tagged.words
    if not (words[start][0].isupper() or words[start][0].isdigit() or words[start] == "("):
        return False
    small = [at for at in range(start, end) if words[at].islower() and words[at].isalpha()]
    links = tagged.rules.title_links | common.PARTICLES
    small = [at for at in small if words[at] not in links and not tagged.parse.glued(at)]
    if not small or follows_cue(tagged, start - 1):
        return True
    if not tagged.rules.saying.isdisjoint(tagged.lower[max(start - 3, 0) : start] + tagged.lower[end + 1 : end + 4]):
        return False
    if end - start <= SHORT_TITLE and start > 1:
        return True
    long = [word for word in words[start:end] if len(word) > 3 and word.isalpha()]
    clause = any(tagged.parse.parts[at] == "VERB" for at in small)
    return not clause and 2 * sum(word[0].isupper() for word in long) > len(long)
