"""Folds away the differences in spelling that make no difference: for entity keys and for the full-text index."""

import re
import unicodedata
from functools import lru_cache

from prdual.nlp.dates import date_key
from prdual.nlp.quantities import keyed_amount

ANY_YEAR = "0year"
"""Stands in the index for every year, so that a search pattern can say "born in <year>"."""

_MARKS = re.compile("[\u0300-\u036f\u00ad\u200b-\u200d\ufe0f]")
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'", "+": "ᚋ", "#": "ᚌ"})
_POSSESSIVE = re.compile(r"(?<=[\w.])'s\b")
_DOTTED = re.compile(r"\b(?:[^\W\d]\. ?){1,8}[^\W\d]\.")
_LOOSE_SIGN = re.compile(r"(?<![^\W\d])[ᚋᚌ]++|[ᚋᚌ]++(?=\w)")
_DIGIT = re.compile(r"\d")
_WORD = re.compile(r"[^\W_]+")
_YEAR = re.compile(r"\b(?:1\d|20)\d\d\b")
_TERM_FORMS = [
    (re.compile(form), plain)
    for form, plain in (
        (r"(?<=\w\w[^siu])s$", ""),
        # What is left of "-ies" and "-es". The singular loses the same ending, so "calorie" and "ache" match too.
        (r"(?<=\w{3})ie$", "y"),
        (r"(?:(?<=ch|sh|ss)|(?<=\w[xz])|(?<=\w\wus)|(?<=\w{3}o))e$", ""),
        (r"ae(?=[cdmnostv])", "e"),
        (r"\boe|oe(?=dem|soph|strog)|(?<=rh|pn)oe|(?<=f)oe(?=t)|(?<=c)oe(?=l)|(?<=m)oe(?=b)", "e"),
        (r"sulph", "sulf"),
        (r"(?<=\w{3})our\b", "or"),
        (r"(?:(?<=\w\wt)|(?<=fib))re\b", "er"),
        (r"(?<=\w{3})is(?=ation\b)", "iz"),
    )
]


def words(text: str) -> list[str]:
    """The words of a text without case, accents, possessives or punctuation. "U.S." is one word, and "C++" not "C"."""
    text = text.casefold()
    if not text.isascii():
        text = _MARKS.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(_LETTERS)
    elif "+" in text or "#" in text:
        text = text.translate(_LETTERS)
    if "'" in text:
        text = _POSSESSIVE.sub("", text)
    if "." in text[:-1]:
        text = _DOTTED.sub(lambda letters: letters.group().replace(" ", "").replace(".", "") + " ", text)
    if "ᚋ" in text or "ᚌ" in text:
        # Letters stand for the signs, since Lucene drops what is no letter.
        text = _LOOSE_SIGN.sub(" ", text)
    return _WORD.findall(text)


def name_key(name: str) -> str:
    """What all spellings of one name, date or amount have in common."""
    if _DIGIT.search(name):
        if date := date_key(name):
            return date
        if amount := keyed_amount(name):
            return amount.key
    return _words_key(name)


def version_1_keys(name: str) -> set[str]:
    """The keys that a name may have in a graph of format version 1, where amounts had no currency or unit."""
    amount = keyed_amount(name)
    return {name_key(name), _words_key(name), *([amount.digits] if amount else [])}


def _words_key(name: str) -> str:
    parts = words(name)
    key = " ".join(parts[1:] if parts[:1] == ["the"] and len(parts) > 1 else parts)
    return key.replace("ᚋ", "+").replace("ᚌ", "#") or name.strip()


def index_terms(sentence: str) -> str:
    """A sentence as the full-text index holds it. A year follows its stand-in, so both can be found."""
    return _YEAR.sub(rf"{ANY_YEAR} \g<0>", " ".join(words(sentence)))


def phrase(text: str) -> str:
    """A Lucene query for the sentences that hold this text. Only letters and digits reach Lucene."""
    return f'"{index_terms(text)}"'


@lru_cache(maxsize=200_000)
def term_key(phrase: str) -> str:
    """Like `name_key` for common nouns, where a plural or a British spelling makes no difference either."""
    key = name_key(phrase)
    for form, plain in _TERM_FORMS:
        key = form.sub(plain, key)
    return key.replace(" ", "")
