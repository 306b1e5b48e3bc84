"""Turns a value, as a sentence writes it, into a number with its currency or unit, or into a date."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from prdual.model.results import Fact, Value, value_parts
from prdual.nlp.dates import date_key
from prdual.nlp.mention import AMOUNT_KINDS
from prdual.nlp.quantities import read_amount

_EXACT_INTEGERS = 2**53
"""Whole numbers below this fit every format, whether it holds them as integers or as floats."""


def value_in(sentence: str, span: tuple[int, int], kind: str, language: str) -> Value | None:
    """The amount or date in these characters of a sentence, for a slot of this kind."""
    text = " ".join(sentence[slice(*span)].split()) if span[0] >= 0 else ""
    if kind == "date" and (key := date_key(text)):
        # A month alone is no day, and neither is the 31st of April.
        with suppress(ValueError):
            return Value(text, date=date.fromisoformat(key.zfill(10)))
        return Value(text)
    if kind in AMOUNT_KINDS and (amount := read_amount(text, language, [kind])):
        if (number := amount.number) is None:
            return Value(text, unit=amount.unit)
        whole = number == number.to_integral() and abs(number) < _EXACT_INTEGERS
        return Value(text, int(number) if whole else float(number), amount.unit)
    return None


def with_values(fact: Fact, kinds: Sequence[str], language: str) -> Fact:
    """The fact with its amounts and dates as its best sentence writes them."""
    if not fact.evidence or not any(map(value_parts, kinds)):
        return fact
    values = []
    for slot, kind in enumerate(kinds):
        best = next((item for item in fact.evidence if slot < 2 or item.further[slot - 2].text), None)
        value = value_in(best.written(slot), (0, len(best.sentence)), kind, language) if best else None
        fact = fact.with_cell(slot, value.text, fact.aliases[slot]) if value else fact
        values.append(value)
    return replace(fact, values=tuple(values))
