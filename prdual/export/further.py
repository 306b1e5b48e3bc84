"""The further cells of the pairs that an exported relation finds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from prdual.candidates.context import ParseContext
from prdual.candidates.judged import Judged
from prdual.candidates.tuples import Candidates
from prdual.columns.filling import Stated, fill
from prdual.columns.rows import RowMaker
from prdual.learning.model import RelationModel
from prdual.model.graph import Statement
from prdual.model.relations import Judgment, Pair
from prdual.model.results import Fact
from prdual.nlp.languages import language_of
from prdual.nlp.parse import Parse
from prdual.reader.base import Reader


class FurtherCells:
    """With two slots, it leaves statements and facts as they are."""

    def __init__(
        self,
        context: ParseContext,
        model: RelationModel,
        reader: Reader | None,
        candidates: Candidates,
        parsed: Mapping[str, Parse] | None,
    ) -> None:
        self._context, self._model, self._reader = context, model, reader
        self._candidates, self._parsed = candidates, parsed
        self._said: dict[Pair, list[Judgment]] = defaultdict(list)
        if model.further:
            rows = [Judgment.of_row(own.cells, own.verdict, own.origin) for own in model.further.judgments]
            for row, number in zip(rows, Judged(candidates, rows).tuples.tolist(), strict=True):
                if number >= 0:
                    self._said[self._pair(number)].append(row)

    def _pair(self, number: int) -> Pair:
        x, y = self._candidates.names(number)
        return x.text, y.text

    def fill(self, tuples: Sequence[int], statements: list[Statement]) -> list[Statement]:
        """`tuples` has the number of each statement's candidate."""
        if not self._model.further:
            return statements
        pairs = map(self._pair, tuples)
        stated = [Stated(pair, own, self._said.get(pair, ())) for pair, own in zip(pairs, statements, strict=True)]
        model = self._model.further.with_pipeline(self._model.extractor.pipeline)
        return fill(self._context, model, self._reader, stated, self._parsed)

    def rows(self, pairs: list[Fact]) -> list[Fact]:
        if not (model := self._model).further:
            return pairs
        language = language_of(model.extractor.pipeline)
        return RowMaker(model.kinds, language, model.cut, lambda pair: self._said.get((pair.x, pair.y), ()))(pairs)
