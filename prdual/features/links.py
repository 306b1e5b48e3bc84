"""Features of one pair of mentions in one sentence. The workers compute them while they hold the parse."""

from math import log, log1p

from prdual.nlp.parse import Parse
from prdual.patterns.cues import CUES
from prdual.patterns.matching import Match, Pairing

MEANINGS = {
    "names_between": "how many other names stand between the two",
    "words_between": "how many words stand between the two",
    "path_length": "how far apart the two are in the sentence's structure",
    "sentence_length": "the length of the sentence",
    "topic": "whether one name is only the document's topic, and not in the sentence",
    "main": "whether the document is about one of the names",
    "pronoun": "whether a pronoun stands for a name",
    "tense": "whether it is said to hold now, or to have held once",
    "term_fit": "how well the two fit their slots, by the tagger",
    "worse_term_fit": "how well the less fitting one does",
    "boundary": "how well these very words fit, against longer and shorter spans at the same place",
    **{cue.name: cue.meaning for cue in CUES},
}


def link_features(parse: Parse, match: Match, pairing: Pairing) -> list[float]:
    """In the order of `MEANINGS`."""
    link, (one, one_fit), (other, other_fit) = match.link, pairing.first, pairing.second
    values = {
        "names_between": log1p(match.skipped),
        "words_between": log1p(len(link.between)),
        "path_length": log(len(link.steps) or 10),
        "sentence_length": log(len(parse.words)),
        "topic": not link.in_sentence,
        "main": one.main + other.main,
        "pronoun": "pronoun" in (one.form, other.form),
        "tense": link.tense(),
        "term_fit": log(one_fit * other_fit),
        "worse_term_fit": log(min(one_fit, other_fit)),
        "boundary": log(pairing.share),
    } | link.cues
    return [values[name] for name in MEANINGS]
