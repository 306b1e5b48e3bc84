"""Reads the wanted sentences of some documents: parses them and finds what they mention."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from prdual.model.documents import Passage
from prdual.nlp.languages import foreign_positions
from prdual.nlp.mention import Kind, Mention
from prdual.nlp.mentions.known import KnownNames
from prdual.nlp.parse import Parse
from prdual.nlp.parsing import is_sound, parse_sentences
from prdual.nlp.references.document import References


@dataclass(frozen=True, slots=True)
class MentionFinder:
    model: str
    kinds: frozenset[Kind]
    known: tuple[str, ...] = ()
    """The spellings of seeds and terms."""
    cache: Path | None = None

    def read(
        self, passages: Sequence[Passage], parsed: Mapping[str, Parse] | None = None
    ) -> Iterator[tuple[Passage, Parse, list[Mention]]]:
        """One item for each wanted sentence, in order. `parsed` holds sentences that need no parsing.

        A sentence in another language than the pipeline's has no mentions.
        """
        parses = {text: parse for text, parse in (parsed or {}).items() if is_sound(parse)}
        self._parse(parses, [each.text[slice(*each.spans[position])] for each in passages for position in each.wanted])
        known = _known_names(self.known)
        documents = [References(passage, parses, self.kinds, known) for passage in passages if passage.wanted]
        wanted = [(document, position) for document in documents for position in document.passage.wanted]
        self._parse(parses, [document.headline for document in documents if document.headline])
        self._parse(parses, [text for document, position in wanted for text in document.needs(position)])
        for document in documents:
            passage = document.passage
            foreign = foreign_positions(passage, parses[document.sentence(passage.wanted[0])].language)
            for position in passage.wanted:
                yield (
                    passage,
                    parses[document.sentence(position)],
                    [] if position in foreign else document.resolved(position),
                )

    def _parse(self, parses: dict[str, Parse], texts: list[str]) -> None:
        if missing := [text for text in texts if text not in parses]:
            parses.update(parse_sentences(self.model, missing, self.cache))


_known_names = lru_cache(maxsize=4)(KnownNames)
