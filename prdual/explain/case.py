"""The pair that was asked about, and the ranking in which it is looked up."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from prdual.learning.model import RelationModel, model_in
from prdual.model.relations import Judgment, Pair, Relation
from prdual.nlp.folding import name_key, term_key
from prdual.store import graphs, relations, results
from prdual.store.database import Database
from prdual.store.editions import Edition
from prdual.store.graphs import Graph
from prdual.store.results import TupleRow

_key = lru_cache(maxsize=200_000)(name_key)


@dataclass(frozen=True)
class Case:
    database: Database
    edition: Edition
    x: str
    y: str

    @cached_property
    def relation(self) -> Relation:
        return relations.load_relation(self.database, self.edition.relation)

    @cached_property
    def graph(self) -> Graph:
        return graphs.load_graphs(self.database, self.edition.relation)[self.edition.method]

    @cached_property
    def model(self) -> RelationModel | None:
        return model_in(self.graph.state)

    @cached_property
    def tuples(self) -> list[TupleRow]:
        """Best first."""
        return results.read_tuples(self.database, self.edition, all=True)

    def find(self, x: str, y: str) -> TupleRow | None:
        """The tuple that two names mean: by their own keys if there is one, and otherwise by any alias."""
        keys = graphs.judged_keys(self.graph, x, y, self.edition.symmetric)
        if exact := next((row for row in self.tuples if row.key in keys), None):
            return exact
        for first, second in self._orders(x, y):
            is_x, is_y = self._recogniser(first, 0), self._recogniser(second, 1)
            for row in self.tuples:
                if is_x([row.x, *row.x_aliases]) and is_y([row.y, *row.y_aliases]):
                    return row
        return None

    def spellings(self, name: str) -> list[str]:
        """A name with its aliases, as the terms and the tuples know them."""
        groups = [(term.name, *term.aliases) for term in self.relation.terms]
        groups += {(row.x, *row.x_aliases) for row in self.tuples} | {(row.y, *row.y_aliases) for row in self.tuples}
        # An alias such as a surname may belong to several names, which are then no aliases of each other.
        own = [group for group in groups if _key(group[0]) == _key(name)]
        found = own or [group for group in groups if _key(name) in map(_key, group)]
        alike = len({_key(group[0]) for group in found}) == 1
        return [name, *sorted({other for group in found if alike for other in group} - {name})]

    def judgment(self) -> Judgment | None:
        """What the user said of the pair."""
        asked = self._orders(_key(self.x), _key(self.y))
        standing = relations.standing_judgments(self.relation)
        return next((judgment for judgment in standing if (_key(judgment.x), _key(judgment.y)) in asked), None)

    def rivals(self, row: TupleRow, kind: str) -> list[TupleRow]:
        """The pair's `reverse`, or else the likelier tuples with one of its names, best first."""
        own = _keys(row)
        others = (other for other in self.tuples if other.id != row.id)
        if kind == "reverse":
            return [other for other in others if _keys(other) == own[::-1]]
        orders = self._orders(*own)
        return [
            o for o in others if o.score > row.score and any(_keys(o)[0] == x or _keys(o)[1] == y for x, y in orders)
        ]

    def _orders(self, x: str, y: str) -> list[Pair]:
        return [(x, y), (y, x)] if self.edition.symmetric else [(x, y)]

    def _recogniser(self, name: str, side: int) -> Callable[[list[str]], bool]:
        fold = term_key if self.graph.state.get("kinds", ("", ""))[side] == "phrase" else _key
        terms = [term.name for term in self.relation.terms if fold(name) in map(fold, term.aliases)]
        wanted = set(map(fold, [name, *terms]))
        return lambda spellings: not wanted.isdisjoint(map(fold, spellings))


def _keys(row: TupleRow) -> Pair:
    x, tab, y = row.key.partition("\t")
    return (x, y) if tab else (_key(row.x), _key(row.y))
