"""Parses sentences, and has a second go at those whose case or run-on clauses misled the parser."""

from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

from prdual.nlp.clauses import clause_starts, joined
from prdual.nlp.lang import rules_for
from prdual.nlp.parse import Parse
from prdual.nlp.pipeline import load, parse_all
from prdual.nlp.rewriting import has_odd_case, lower_case, possible_verbs, truecased, without_marks


def parse_sentences(model: str, texts: Iterable[str], folder: Path | None) -> dict[str, Parse]:
    """The parse of each text. Its `text` is the original, while its `words` have the case that was restored."""
    rewritten = {text: without_marks(text) for text in texts}
    if rules_for(str(load(model).lang)).has_title_case:
        odd = {text: lower_case(plain) for text, plain in rewritten.items() if has_odd_case(plain)}
        lower = parse_all(model, odd.values(), folder)
        alone = parse_all(model, (word for parse in lower.values() for word in possible_verbs(parse)), folder)
        rewritten |= {text: truecased(rewritten[text], lower[odd[text]], alone) for text in odd}
    parses = parse_all(model, rewritten.values(), folder)
    run_on = {
        text: [text[start:end] for start, end in pairwise([0, *starts, len(text)])]
        for text, parse in parses.items()
        if (starts := clause_starts(parse))
    }
    clauses = parse_all(model, (piece for pieces in run_on.values() for piece in pieces), folder)
    parses |= {text: joined([clauses[piece] for piece in pieces]) for text, pieces in run_on.items()}
    return {text: parses[plain]._replace(text=text) for text, plain in rewritten.items()}


def is_sound(parse: Parse) -> bool:
    """Whether a parse made elsewhere, by a caller's own pipeline, is as good as `parse_sentences` would make it."""
    odd = parse.rules.has_title_case and has_odd_case(parse.text)
    return not odd and without_marks(parse.text) == parse.text and not clause_starts(parse)
