"""The verbs that learn a relation and read its ranking."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, get_args

from prdual.api.base import Base
from prdual.corrections.edges import publish_edges
from prdual.corrections.listing import read_facts
from prdual.errors import UsageError
from prdual.model.listings import Facts, Patterns
from prdual.model.relations import RankOptions, Relation
from prdual.model.results import Fact, Origin, Ranking
from prdual.settings import NO_READER
from prdual.store import graphs, publishing, relations, results
from prdual.store.editions import Edition, current_edition, new_edition, read_steadily
from prdual.store.schema import read_store

if TYPE_CHECKING:
    from prdual.learn import Learner
    from prdual.request import Request, SeedSource, TermSource

MOST_ROUNDS = 1000


class RelationVerbs(Base):
    def learn(
        self,
        name: str,
        seeds: SeedSource | None = None,
        *,
        slots: Sequence[str] | None = None,
        symmetric: bool | None = None,
        exhaustive: bool | None = None,
        method: str | None = None,
        hints: Iterable[str] | None = None,
        terms: Mapping[str, TermSource] | None = None,
        model: str | None = None,
        budget: int | None = None,
        reader: str | bool | None = None,
        reader_budget: int | None = None,
        exclusions: Iterable[str] | None = None,
    ) -> Ranking:
        """Searches, reads, finds patterns and ranks. Whatever is left out stays as it was last time.

        `seeds` is a file or a list of pairs, whose columns `slots` may name. New seeds replace the old and keep the
        verdicts. `terms` maps a slot to a file, to a list of names (each may be a list: the name, then its aliases),
        or to None to drop them. A `budget` of 0 lifts the limit on sentences read. `reader` is a reader's name, or
        True or False to turn it on or off. `exclusions` are hints that say what the relation is not.
        """
        settings: dict[str, Any] = {"symmetric": symmetric, "exhaustive": exhaustive, "model": model, "budget": budget}
        settings |= {"reader": reader, "reader_budget": reader_budget, "exclusions": exclusions}
        return self._learn(self._request(name, seeds, slots, hints, terms, method=method, **settings))

    def rank(
        self,
        name: str,
        *,
        method: str | None = None,
        leak: float | None = None,
        rounds: int | None = None,
        cut: float | None = None,
        defaults: bool = False,
    ) -> Ranking:
        """Ranks a stored graph again, reading no text. The options stay with that method until `defaults`."""
        from prdual.learn import stored_graph

        options = _checked(RankOptions(leak, rounds, cut))
        with self.writing():
            relation = self.relation(name)
            graph = stored_graph(self.database, relation, method or relation.method, options, defaults)
            return self._learner().rank(relation, graph)

    def facts(self, name: str, *, all: bool = False, limit: int | None = None, only: str | Iterable[str] = ()) -> Facts:
        """The accepted facts, best first, each with all its evidence. `all` adds every other scored tuple.

        `only` keeps the rows of these origins: seed, judged or extracted.
        """
        check_limit(limit)
        origins = {only} if isinstance(only, str) else set(only)
        if unknown := sorted(origins.difference(get_args(Origin))):
            raise UsageError(f'"{unknown[0]}" is no origin. Give judged, seed or extracted.')

        def read(edition: Edition) -> Facts:
            return self._facts(edition, read_facts(self.database, edition, all, limit, origins))

        return read_steadily(self.database, name, read)

    def patterns(self, name: str, *, search: bool = False, all: bool = False, limit: int | None = None) -> Patterns:
        """The extraction patterns, or with `search` the search patterns, best first.

        Of extraction patterns that match exactly the same tuples, only the best is listed, unless `all`.
        """
        check_limit(limit)

        def read(edition: Edition) -> Patterns:
            return Patterns(results.read_patterns(self.database, edition, search, limit, fold=not (all or search)))

        return read_steadily(self.database, name, read)

    def relation(self, name: str) -> Relation:
        """A relation's slots, seeds, verdicts and settings."""
        return read_steadily(self.database, name, lambda edition: relations.load_relation(self.database, name))

    def publish(self, name: str) -> tuple[str, int]:
        """Writes the facts as plain edges between entities, and keeps them current. Gives their type and number."""
        with self.writing():
            return publishing.edge_type(name), publish_edges(self.database, name)

    def forget(self, name: str) -> None:
        """Drops a relation with its seeds, verdicts, graphs and published edges. The documents stay."""
        with self.writing(finish=False):
            try:
                current_edition(self.database, name)
                new_edition(self.database, name, lambda transaction: relations.delete_relation(transaction, name))
            finally:
                # Also for an unknown name, which is how a killed `forget` looks when it is run again.
                graphs.sweep(self.database)

    def _facts(self, edition: Edition, facts: Iterable[Fact]) -> Facts:
        kinds = results.read_slots(self.database, edition).kinds
        return Facts(facts, edition.slots, edition.cut, edition.method, kinds)

    def _request(
        self,
        name: str,
        seeds: SeedSource | None,
        slots: Sequence[str] | None,
        hints: Iterable[str] | None,
        terms: Mapping[str, TermSource] | None,
        method: str | None,
        **settings: Any,
    ) -> Request:
        from prdual.ranking import registry
        from prdual.request import make_request

        if method is not None:
            registry.method_named(method)
        request = make_request(name, seeds, slots, hints, terms, method=method, **settings)
        # Before any ingest, which asks the relation's stored reader about the new text.
        self._record_reader(request)
        return request

    def _record_reader(self, request: Request) -> None:
        from prdual.reader.address import record_choice

        if request.reader not in (None, True):
            record_choice(self.cache, request.name, request.reader or NO_READER)  # type: ignore[arg-type]

    def _learn(self, request: Request) -> Ranking:
        from prdual.language import with_pipeline
        from prdual.request import revise

        with self.writing():
            stored = relations.find_relation(self.database, request.name)
            relation, headless = revise(stored, request)
            given = "model" in request.settings
            relation = with_pipeline(self.database, self.progress, relation, new=stored is None, given=given)
            earlier = graphs.load_graphs(self.database, request.name).get(relation.method)
            options = earlier.options if earlier else RankOptions()
            headless = headless and replace(headless, options=options, model=relation.model)
            return self._learner().learn(replace(relation, options=options), headless)

    def _update_relations(self, *, relearn: bool) -> list[Ranking]:
        """Follows a change of the documents. The caller holds the writers' lock."""
        if not relations.relation_names(self.database):
            graphs.sweep(self.database)
            return []
        return self._learner().update_relations(relearn=relearn)

    def _shed_removed_text(self, name: str) -> None:
        """Call it before what a relation has learned leaves the workspace. It takes the lock only if it must."""
        graph = graphs.load_graphs(self.database, name).get(current_edition(self.database, name).method)
        if graph and read_store(self.database).removed_since(graph.learned):
            with self.writing():
                self._learner().shed_removed_text(name, all_methods=False)

    def _learner(self) -> Learner:
        from prdual.learn import Learner

        return Learner(self.database, lambda: self.workers, self.progress, self.cache)


def check_limit(limit: int | None) -> None:
    if limit is not None and limit < 0:
        raise UsageError(f"A number of rows cannot be negative, as {limit} is.")


def _checked(options: RankOptions) -> RankOptions:
    if options.cut is not None and not 0 <= options.cut <= 1:
        raise UsageError(f"The cut is a score from 0 to 1, not {options.cut}.")
    if options.leak is not None and not 0 <= options.leak < math.inf:
        raise UsageError(f"The leak is a number from 0 up, not {options.leak}.")
    if options.rounds is not None and not 1 <= options.rounds <= MOST_ROUNDS:
        raise UsageError(f"The number of rounds is from 1 to {MOST_ROUNDS:,}, not {options.rounds}.")
    return options
