"""Gives what one of spaCy's standard pipelines gives, from its own weights, in a fraction of the time."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from spacy.attrs import IDX, IS_SPACE, LANG, LENGTH
from spacy.language import Language
from spacy.parts_of_speech import NAMES
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from prdual.model.arrays import Array
from prdual.nlp.accelerator.layers import GAP, Tok2Vec, TransitionModel
from prdual.nlp.accelerator.transitions import (
    entity_choices,
    entity_labels,
    find_entities,
    grow_tree,
    tree_choices,
    uncross,
)
from prdual.nlp.parse import PENN_TAGS

Columns = tuple[list[int], list[int], list[str], list[int], list[str], list[tuple[int, int, str]]]
"""The starts and lengths of the words, and then the parts, heads, roles and entities of a `Parse`."""

_NAME = "@architectures"
_TOK2VEC = {
    _NAME: "spacy.Tok2Vec.v2",
    "embed": {_NAME: "spacy.MultiHashEmbed.v2"},
    "encode": {_NAME: "spacy.MaxoutWindowEncoder.v2", "depth": GAP, "window_size": 1},
}
_SHARED = {"tok2vec": {_NAME: "spacy.Tok2VecListener.v1"}}
_TRANSITIONS = {
    _NAME: "spacy.TransitionBasedParser.v2",
    "extra_state_tokens": False,
    "maxout_pieces": 2,
    "use_upper": True,
}
_TAGGER = {_NAME: "spacy.Tagger.v2", **_SHARED}
_COMPONENTS: dict[str, dict[str, Any]] = {
    "tok2vec": {"model": _TOK2VEC},
    "tagger": {"model": _TAGGER},
    "morphologizer": {"model": _TAGGER},
    "parser": {"model": {**_TRANSITIONS, **_SHARED, "state_type": "parser"}, "learn_tokens": False},
    "ner": {"model": {**_TRANSITIONS, "tok2vec": _TOK2VEC, "state_type": "ner"}},
}


def is_standard(nlp: Language) -> bool:
    """Whether the pipeline has the components that `Accelerated` stands in for, and no others."""
    names = set(nlp.pipe_names)
    return (
        {"tok2vec", _tagger_name(nlp), "parser", "ner"} <= names <= set(_COMPONENTS)
        and all(_fits(nlp.get_pipe_config(name), {"factory": name, **_COMPONENTS[name]}) for name in names)
        and not any(pipe.model.attrs.get("unseen_classes") for pipe in _pipes(nlp).values())
        # Another tokenizer may annotate, and other vectors are not looked up by word.
        and type(nlp.tokenizer) is Tokenizer
        and getattr(nlp.vocab.vectors, "mode", None) == "default"
    )


def _fits(config: Any, wanted: Any) -> bool:
    if isinstance(config, Mapping) and isinstance(wanted, Mapping):
        return all(_fits(config.get(key), value) for key, value in wanted.items())
    return bool(config == wanted)


def _pipes(nlp: Language) -> dict[str, Any]:
    return dict(nlp.pipeline)


def _tagger_name(nlp: Language) -> str:
    return "tagger" if nlp.lang == "en" else "morphologizer"


class Accelerated:
    def __init__(self, nlp: Language) -> None:
        pipes = _pipes(nlp)
        tagger = pipes[_tagger_name(nlp)]
        self._parts = [
            PENN_TAGS.get(tag, "X") if nlp.lang == "en" else NAMES[tagger.cfg["labels_pos"].get(tag, 0)]
            for tag in tagger.labels
        ]
        self._parser = TransitionModel(pipes["parser"], tree_choices)
        self._recogniser = TransitionModel(pipes["ner"], entity_choices)
        self._labels = entity_labels(self._recogniser.moves)
        self._syntax = Tok2Vec(pipes["tok2vec"].model, [tagger.model.get_ref("softmax"), self._parser.head], nlp.vocab)
        self._names = Tok2Vec(pipes["ner"].model, [self._recogniser.head], nlp.vocab)
        self.attributes = {IS_SPACE, LANG, *self._syntax.attributes, *self._names.attributes}
        """Those of a word that it reads."""

    def __call__(self, docs: Sequence[Doc]) -> Iterator[Columns]:
        """Each document is one sentence of at least one token."""
        attributes = [IDX, LENGTH, IS_SPACE, *self._syntax.attributes, *self._names.attributes]
        tokens = np.concatenate([doc.to_array(attributes) for doc in docs])
        layout, for_syntax, for_names = np.split(tokens, [3, 3 + len(self._syntax.attributes)], axis=1)
        sizes = [len(doc) for doc in docs]
        spans = [slice(*ends) for ends in pairwise([0, *accumulate(sizes)])]
        places = np.arange(len(tokens)) + np.repeat(1 + GAP * np.arange(len(docs)), sizes)
        origins = places[[span.start for span in spans]] - 1

        tags, syntax = self._syntax(*_distinct(for_syntax, places))
        [names] = self._names(*_distinct(for_names, places))
        starts, lengths, spaces = layout.T.tolist()
        parts = [self._parts[tag] for tag in tags.argmax(axis=1)[places].tolist()]
        blanks = [[True, *spaces[span]] for span in spans]
        trees, entities = self._trees(syntax, origins, blanks), self._entities(names, origins, blanks)
        for span, (heads, roles), found in zip(spans, trees, entities, strict=True):
            columns = starts[span], lengths[span], parts[span], heads, roles, found
            yield _without_blanks(columns, spaces[span]) if any(spaces[span]) else columns

    def _trees(self, vectors: Array, origins: Array, blanks: list[list[bool]]) -> Iterator[tuple[list[int], list[str]]]:
        trees = [([0] * len(blank), ["ROOT"] * len(blank)) for blank in blanks]
        self._parser.run(vectors, origins, [grow_tree(*tree) for tree in trees])
        for (heads, roles), blank in zip(trees, blanks, strict=True):
            if "||" in "".join(roles):
                uncross(heads, roles, blank)
            yield [(head or word) - 1 for word, head in enumerate(heads)][1:], roles[1:]

    def _entities(self, vectors: Array, origins: Array, blanks: list[list[bool]]) -> list[list[tuple[int, int, str]]]:
        entities: list[list[tuple[int, int, str]]] = [[] for _ in blanks]
        finders = [find_entities(found, blank, self._labels) for found, blank in zip(entities, blanks, strict=True)]
        self._recogniser.run(vectors, origins, finders)
        return entities


def _distinct(tokens: Array, places: Array) -> tuple[Array, Array]:
    """The distinct rows of attributes, and which of them stands in each place, with -1 in the gaps."""
    keys = np.ascontiguousarray(tokens).view(f"V{tokens[0].nbytes}").ravel()
    _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
    rows = np.full(places[-1] + 1, -1)
    rows[places] = which
    return tokens[firsts], rows


def _without_blanks(columns: Columns, blank: Sequence[bool]) -> Columns:
    starts, lengths, parts, heads, roles, entities = columns
    kept = [word for word in range(len(blank)) if not blank[word]]
    before = [0, *accumulate(not space for space in blank)]
    return (
        [starts[word] for word in kept],
        [lengths[word] for word in kept],
        [parts[word] for word in kept],
        [before[word if blank[heads[word]] else heads[word]] for word in kept],
        [roles[word] for word in kept],
        [(before[start], before[end], label) for start, end, label in entities],
    )
