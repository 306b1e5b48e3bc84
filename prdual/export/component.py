"""Runs an exported relation inside any spaCy pipeline, and puts its facts on `doc._.facts`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from spacy.attrs import DEP, ENT_IOB, ENT_TYPE, HEAD, POS, TAG
from spacy.tokens import Doc, Span

from prdual.candidates.context import ParseContext
from prdual.errors import InputError, UsageError
from prdual.export import file
from prdual.export.applying import find_facts
from prdual.learning.model import RelationModel
from prdual.model.documents import Document, Passage
from prdual.model.progress import Progress
from prdual.model.results import Fact, Origin
from prdual.nlp.parse import Parse
from prdual.nlp.sentences import sentence_spans
from prdual.retrieval.memory import MemoryCorpus
from prdual.workers import Workers

_STORED = "prdual"
_FILE = "relation.json"
_ANNOTATIONS = [TAG, POS, HEAD, DEP, ENT_IOB, ENT_TYPE]
_Ends = tuple[int, int]


class Statement(NamedTuple):
    """One sentence that states a fact. A span may be a pronoun, or stand in an earlier sentence."""

    x: Span
    y: Span
    sentence: Span
    patterns: tuple[str, ...]
    further: tuple[Span | None, ...] = ()


@dataclass(frozen=True, slots=True)
class DocFact:
    relation: str
    x: str
    y: str
    score: float
    accepted: bool
    origin: Origin
    evidence: tuple[Statement, ...]
    """Best first."""
    further: tuple[str, ...] = ()
    """The cells after the first two."""

    @property
    def x_span(self) -> Span:
        return self.evidence[0].x

    @property
    def y_span(self) -> Span:
        return self.evidence[0].y


class _InProcess(Workers):
    """spaCy spreads documents over processes itself, if it is asked to."""

    @property
    def count(self) -> int:
        return 1


class Component:
    def __init__(self, name: str, path: str | None, cut: float | None, all: bool, reader: bool) -> None:
        if cut is not None and not 0 <= cut <= 1:
            raise UsageError(f"The cut is a score from 0 to 1, not {cut}.")
        self.name, self._cut, self._all = name, cut, all
        # A config is saved with its pipeline and passed on, so it must not be able to name a server.
        self._reader = None if reader else False
        self._model: RelationModel | None = None
        self._problem = 'The prdual component needs config={"path": FILE}, with a file that `prdual export` wrote.'
        try:
            self._model = file.load(path) if path else None
        except InputError as error:
            # A saved pipeline is built from its config first, and only then given its own copy of the file.
            self._problem = str(error)

    def _relation(self) -> RelationModel:
        if self._model is None:
            raise InputError(self._problem)
        return self._model

    def __call__(self, doc: Doc) -> Doc:
        passage, parsed = _parsed(doc, Passage("", "", doc.text, tuple(sentence_spans(doc.text)), ()))
        search = self._relation().search.model_copy(update={"exhaustive": True})
        model = self._relation().model_copy(
            update={"search": search, "cut": self._relation().cut if self._cut is None else self._cut}
        )
        context = ParseContext(MemoryCorpus([passage]), _InProcess(), Progress(), None)
        facts, _ = find_facts(context, model, {"": Document(doc.text)}, self._all, parsed, self._reader)
        # Plain values survive `Doc.to_bytes`, and so `nlp.pipe` with several processes.
        doc.user_data.setdefault(_STORED, {})[self.name] = list(map(self._plain, facts))
        return doc

    def _plain(self, fact: Fact) -> list[Any]:
        evidence = [
            [own.x, own.y, (own.start, own.start + len(own.sentence)), own.patterns, *own.spans[2:]]
            for own in fact.evidence
        ]
        return [self._relation().name, fact.x, fact.y, fact.score, fact.accepted, fact.origin, evidence, *fact.further]

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return file.dumps(self._relation()).encode()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self._model = file.loads(data, f'The component "{self.name}"')
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, _FILE).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        self._model = file.load(Path(path, _FILE))
        return self


def _parsed(doc: Doc, passage: Passage) -> tuple[Passage, dict[str, Parse]]:
    """The Doc's own parse of each sentence, if it has tags, dependencies and entities. Sentences are cut by rule."""
    if not all(map(doc.has_annotation, ("TAG" if doc.lang_ == "en" else "POS", "DEP", "ENT_IOB"))):
        return passage, {}
    annotations: dict[str, Any] = {"array_head": _ANNOTATIONS, "array": doc.to_array(_ANNOTATIONS)}
    spans: list[tuple[int, int]] = []
    parses = {}
    for start, end in passage.spans:
        sentence = _span(doc, start, end)
        if not spans or sentence.start_char >= spans[-1][1]:
            spans.append((sentence.start_char, sentence.end_char))
            # As a Span, each sentence would look through all the Doc's entities.
            parse = Parse.of(sentence.as_doc(**annotations))
            parses[sentence.text] = parse._replace(text=sentence.text)
    return replace(passage, spans=tuple(spans), wanted=tuple(range(len(spans)))), parses


def _span(doc: Doc, start: int, end: int) -> Span:
    return doc.char_span(start, end, alignment_mode="expand") or doc[0:0]


def _statement(doc: Doc, x: _Ends, y: _Ends, sentence: _Ends, patterns: Iterable[str], *further: _Ends) -> Statement:
    cells = tuple(_span(doc, start, end) if start < end else None for start, end in further)
    return Statement(_span(doc, *x), _span(doc, *y), _span(doc, *sentence), tuple(patterns), cells)


def _facts(doc: Doc) -> list[DocFact]:
    return [
        DocFact(
            *(relation, x, y, score, accepted, origin),
            tuple(_statement(doc, *own) for own in evidence),
            tuple(further),
        )
        for facts in doc.user_data.get(_STORED, {}).values()
        for relation, x, y, score, accepted, origin, evidence, *further in facts
    ]


Doc.set_extension("facts", getter=_facts, force=True)
