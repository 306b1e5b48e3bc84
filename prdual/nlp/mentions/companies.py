"""Keeps the names of companies whole: "Acme Co., Ltd.", "Acme (UK) Limited", "Acme Oil and Gas Inc", "7-Eleven"."""

import re
from collections.abc import Iterator

from prdual.nlp.lang import common
from prdual.nlp.lang.given_names import is_given_name
from prdual.nlp.mentions.tagged import Span, Tagged

_LEADING_NUMBER = re.compile(r"\d{1,3}(?:st|nd|rd|th)?")


def is_legal_form(tagged: Tagged, at: int) -> bool:
    """In lower case, "company" and "limited" are ordinary words."""
    if not 0 <= at < len(tagged.words):
        return False
    word, form = tagged.words[at], common.legal_form(tagged.words[at])
    prefix = form == "co" and tagged.word(at + 1) == "-"
    return bool(form) and not prefix and (not word.islower() or len(word) <= len(form) + 1)


def closes_name(tagged: Tagged, at: int) -> bool:
    """Whether a name ends before this word, as it does after "Inc" but not after "Company"."""
    last = at - 1 - (tagged.words[at - 1] == ".")
    final = tagged.lower[last].rstrip(".") in ("inc", "ltd", "llc", "plc") or tagged.lower[last] in ("corp.", "co.")
    short = final and is_legal_form(tagged, last)
    return short and tagged.words[at][1:].islower() and not is_legal_form(tagged, at)


def whole_names(tagged: Tagged, names: list[Span]) -> Iterator[Span]:
    """With the suffixes and numbers that belong to them, and joined where they are parts of one name."""
    kept: Span | None = None
    for at, (start, end) in enumerate(names):
        if kept and start < kept[1]:
            kept = kept[0], max(kept[1], _past_suffixes(tagged, end))
            continue
        name = start, _past_suffixes(tagged, end)
        if kept and _are_one(tagged, kept, name, at > 1 and kept[0] - names[at - 2][1] == 1):
            name = kept[0], name[1]
        else:
            name = _from_number(tagged, start, end, kept[1] if kept else 0), name[1]
            yield from [kept] if kept else []
        kept = name
    if kept:
        yield kept


def _past_suffixes(tagged: Tagged, end: int) -> int:
    while step := _suffix(tagged, end):
        end += step
    return end


def _suffix(tagged: Tagged, end: int) -> int:
    """How many words from here on add one more suffix to the name before."""
    at, word = end, tagged.word(end)
    if word == "!" and tagged.parse.glued(at) and _goes_on(tagged, at + 1):
        return 1
    at += word == "." and is_legal_form(tagged, at - 1)
    if tagged.word(at) == "(" and tagged.word(at + 2) == ")" and tagged.words[at + 1][0].isupper():
        at += 3
    elif tagged.word(at) == "," or tagged.word(at).isdigit() or tagged.word(at + 1) in ("co", "co."):
        at += tagged.word(at) in (",", "and", "&") or tagged.word(at).isdigit()
    if at >= len(tagged.words) or any(tagged.taken[end : at + 1]):
        return 0
    after_comma, following = tagged.word(at - 1) == ",", "".join(tagged.words[at + 1 : at + 2])
    opens_name = after_comma and following.istitle() and not is_legal_form(tagged, at + 1)
    if is_legal_form(tagged, at):
        # After a comma, "Co." is a county or Colorado, and "Limited Brands" another name.
        ambiguous = common.legal_form(tagged.words[at]) in ("co", "corp") or (opens_name and len(tagged.words[at]) > 4)
        return 0 if after_comma and ambiguous else at + 1 - end
    generation = tagged.words[at][0].isupper() and tagged.lower[at].rstrip(".") in common.GENERATIONS
    return 2 if generation and at == end + 1 and after_comma and not opens_name else 0


def _goes_on(tagged: Tagged, at: int) -> bool:
    """Whether the sentence goes on after an exclamation mark, which is then part of a name."""
    if at >= len(tagged.words):
        return False
    word = tagged.words[at]
    return word.islower() or word == "," or is_legal_form(tagged, at)


def _from_number(tagged: Tagged, start: int, end: int, free: int) -> int:
    """Where the name starts, with a number in front that is part of it and counts nothing."""
    hyphen = tagged.word(start - 1) == "-" and tagged.parse.glued(start) and tagged.parse.glued(start - 1)
    number = start - 1 - hyphen
    if number < free or tagged.taken[number] or not _LEADING_NUMBER.fullmatch(tagged.lower[number]):
        return start
    if hyphen or is_legal_form(tagged, start):
        return start if hyphen and is_given_name(tagged.words[start]) else number
    counted = tagged.word(number - 1) in tagged.rules.articles or tagged.lower[end - 1].endswith("s")
    ordinal = not tagged.lower[number].isdigit() and end - start > 1 and tagged.labels[end - 1] == "ORG"
    named = tagged.same_entity(number, start) and tagged.labels[start] == "ORG" and number > 0
    return number if (ordinal or named) and not counted else start


def _are_one(tagged: Tagged, left: Span, right: Span, listed: bool) -> bool:
    """`listed` says that another name stands just before the left one."""
    link, last = tagged.lower[left[1] : right[0]], left[1] - 1
    if len(link) != 1 or is_legal_form(tagged, last):
        return False
    if link[0].isdigit():
        named = tagged.labels[last] in ("ORG", "PRODUCT", "") and tagged.labels[right[0]] == "ORG"
        return named and len(link[0]) < 4 and not tagged.taken[left[1]]
    if link == [","]:
        # "Lee, Reed & Co.", but not "In Oslo, Reed & Co." nor "Ford, Reed & Co. and Fiat".
        partners = tagged.word(right[0] + 1) == "&" and is_legal_form(tagged, right[1] - 1) and last == left[0]
        opening = left[0] == 1 or tagged.labels[last] == "PLACE" and left[0] > 0
        return partners and not (opening or listed) and tagged.word(right[1]) not in tagged.rules.coordinators
    if link != ["and"]:
        return False
    trades = tagged.lower[last] in tagged.rules.trades, tagged.lower[right[0]] in tagged.rules.trades
    if all(trades):
        return last > left[0] or right[1] - right[0] > 1
    firm = is_legal_form(tagged, right[1] - 1) and all(
        is_legal_form(tagged, at) or not tagged.words[at].isalpha() for at in range(right[0] + 1, right[1])
    )
    return firm and (trades[1] or (last > left[0] and tagged.same_entity(last, right[0])))
