"""Runs an exported relation inside any spaCy pipeline, and puts its facts on `doc._.facts`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from spacy.attrs import DEP, ENT_IOB, ENT_TYPE, HEAD, POS, TAG
from spacy.tokens import Doc, Span

from prdual.candidates.context import pieces_of
from prdual.errors import InputError, UsageError
from prdual.export import file
from prdual.export.finding import Finder
from prdual.export.scoring import Scored, Tally
from prdual.export.selection import whole_passage
from prdual.model.documents import Passage
from prdual.model.results import Origin
from prdual.nlp.parse import Parse

_STORED = "prdual"
_FILE = "relation.json"
_ANNOTATIONS = [TAG, POS, HEAD, DEP, ENT_IOB, ENT_TYPE]


class Statement(NamedTuple):
    """One sentence that states a fact. A span may be a pronoun, or stand in an earlier sentence."""

    x: Span
    y: Span
    sentence: Span
    patterns: tuple[str, ...]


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

    @property
    def x_span(self) -> Span:
        return self.evidence[0].x

    @property
    def y_span(self) -> Span:
        return self.evidence[0].y


class Component:
    def __init__(self, name: str, path: str | None, cut: float | None, all: bool) -> None:
        if cut is not None and not 0 <= cut <= 1:
            raise UsageError(f"The cut is a score from 0 to 1, not {cut}.")
        self.name, self._cut, self._all = name, cut, all
        self._finder: Finder | None = None
        self._problem = 'The prdual component needs config={"path": FILE}, with a file that `prdual export` wrote.'
        try:
            self._finder = Finder(file.load(path)) if path else None
        except InputError as error:
            # A saved pipeline is built from its config first, and only then given its own copy of the file.
            self._problem = str(error)

    @property
    def finder(self) -> Finder:
        if self._finder is None:
            raise InputError(self._problem)
        return self._finder

    def __call__(self, doc: Doc) -> Doc:
        passage, parsed = _parsed(doc, whole_passage(Passage("", "", doc.text, (), ())))
        tally = Tally(self.finder)
        for harvest in self.finder.harvests(list(pieces_of(passage)), parsed):
            tally.add(harvest)
        # Plain values survive `Doc.to_bytes`, and so `nlp.pipe` with several processes.
        doc.user_data.setdefault(_STORED, {})[self.name] = list(map(self._plain, tally.scored(self._cut, self._all)))
        return doc

    def _plain(self, item: Scored) -> list[Any]:
        relation = self.finder.relation
        evidence = [
            [s.x_span, s.y_span, (s.start, s.start + len(s.sentence)), relation.pattern_names(s.patterns)]
            for s in item.sightings
        ]
        return [relation.name, item.x, item.y, item.score, item.accepted, item.origin, evidence]

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.finder.relation.dumps().encode()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self._finder = Finder(file.loads(data, f'The component "{self.name}"'))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, _FILE).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        self._finder = Finder(file.load(Path(path, _FILE)))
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


def _facts(doc: Doc) -> list[DocFact]:
    return [
        DocFact(
            *(relation, x, y, score, accepted, origin),
            tuple(Statement(_span(doc, *a), _span(doc, *b), _span(doc, *s), tuple(p)) for a, b, s, p in evidence),
        )
        for facts in doc.user_data.get(_STORED, {}).values()
        for relation, x, y, score, accepted, origin, evidence in facts
    ]


Doc.set_extension("facts", getter=_facts, force=True)
