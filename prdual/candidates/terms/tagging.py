"""Runs the slots' taggers over sentences, and makes mentions of the spans that fit."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from prdual.candidates.terms.spans import Spans
from prdual.candidates.terms.tagger import Encode, SlotTagger, span_features
from prdual.model.documents import Passage
from prdual.nlp.mention import Mention
from prdual.nlp.mentions.phrases import term_text
from prdual.nlp.parse import Parse
from prdual.nlp.references.abbreviations import find_abbreviations
from prdual.patterns.matching import Filler, Terms
from prdual.scoring.function import Weights, log_odds, logistic

LEAST_FIT = 0.015
"""Spans that fit less are no mentions. About one true term in twelve is lost so, and nine spans in ten."""
EXAMPLE_FIT = 0.5
"""The least fit of a seed's name or a listed term, which must always be found."""
REFERENCE_FIT = 0.3
"""That of a pronoun or a document's topic, in a slot of nothing but names. It falls with their share."""
LEAST_TOPIC, TOPIC_FIT = 0.2, 0.15
"""The fit that makes a heading's term a topic, and what is left of it in the sentences that lack the term."""

Sentence = tuple[Passage, int, Parse, list[Mention]]
"""With its position in the passage."""


def tag(
    sentences: Sequence[Sentence], taggers: Mapping[int, SlotTagger], weights: Weights, encode: Encode
) -> list[Terms]:
    found: list[dict[int, list[Filler]]] = [{side: [] for side in taggers} for _ in sentences]
    if not taggers or not sentences:
        return list(found)
    examples = [name for tagger in taggers.values() for name in tagger.examples]
    spans = Spans([(parse, mentions) for _, _, parse, mentions in sentences], examples)
    made: dict[int, Mention] = {}
    for side, features in span_features(spans, taggers, encode).items():
        fits = np.maximum(logistic(log_odds(weights, features)), EXAMPLE_FIT * features["example"]).round(4)
        for span in np.flatnonzero(fits >= LEAST_FIT).tolist():
            at = int(spans.sentence[span])
            if span not in made:
                made[span] = _mention(spans, span, sentences[at])
            found[at][side].append(Filler(made[span], float(fits[span])))
    topics: Terms = {}
    for terms, (passage, position, _, mentions) in zip(found, sentences, strict=True):
        references = [replace(m, kind="phrase") for m in mentions if m.form in ("pronoun", "subject")]
        for side, fillers in terms.items():
            if (fit := REFERENCE_FIT * max(taggers[side].names, 0.1)) >= LEAST_FIT:
                fillers += [Filler(mention, fit) for mention in references]
            if position and has_heading(passage):
                said = {filler.mention.name.lower() for filler in fillers}
                fillers += [topic for topic in topics[side] if topic.mention.name.lower() not in said]
            fillers.sort(key=lambda filler: -filler.fit)
        if not position:
            topics = {side: _topics(fillers) for side, fillers in terms.items()}
    return list(found)


def has_heading(passage: Passage) -> bool:
    """Whether its first sentence is a line of its own, with more after it."""
    return (
        not passage.offset
        and len(passage.spans) > 1
        and "\n" in passage.text[passage.spans[0][1] : passage.spans[1][0]]
    )


def _topics(fillers: list[Filler]) -> list[Filler]:
    """The heading's best term for a slot, if it is a clear one."""
    return [
        Filler(replace(mention, start=-1, end=-1, form="topic", main=True), fit * TOPIC_FIT)
        for mention, fit in fillers[:1]
        if fit >= LEAST_TOPIC and mention.start >= 0
    ]


def _mention(spans: Spans, span: int, sentence: Sentence) -> Mention:
    """A span that the rules found keeps what they resolved it to."""
    passage, position, parse, _ = sentence
    heading = passage.text[slice(*passage.spans[0])].lower() if has_heading(passage) else passage.title.lower()
    if (ruled := spans.mention(span)) and ruled.kind in ("name", "phrase"):
        label = "" if ruled.label in ("NORP", "WHOLE") else ruled.label
        return replace(ruled, kind="phrase", label=label, main=ruled.main or ruled.name.lower() in heading)
    start, end = (int(edge[span] - spans.offsets[spans.sentence[span]]) for edge in (spans.start, spans.end))
    text, offset = term_text(parse, start, end), passage.spans[position][0]
    first, last = parse.characters(start, end)
    long = _abbreviations(passage.text).get(text)
    main = (long or text).lower() in heading
    return Mention(
        start, end, "phrase", long or text, "", "plain", main, (offset + first, offset + last), text * bool(long)
    )


@lru_cache(maxsize=512)
def _abbreviations(text: str) -> dict[str, str]:
    return dict(reversed(list(find_abbreviations(text))))
