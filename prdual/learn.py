"""Takes a relation through its method: build a graph, rank it, publish it, and keep it current.

The caller holds the writers' lock. `build` and `score` change nothing that readers see, so a caller may compare
methods or hold seeds out with them, and then call `graphs.sweep` to drop what it built.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import Any

from prdual.columns.hints import pair_relation
from prdual.corrections.edges import follow_ranking
from prdual.errors import PrdualError, ServerError
from prdual.language import report_unread
from prdual.model.graph import Draft
from prdual.model.progress import Progress
from prdual.model.relations import Judgment, RankOptions, Relation
from prdual.model.results import Ranking
from prdual.nlp.languages import language_of
from prdual.patterns.hints import all_pattern_verdicts
from prdual.ranking import registry
from prdual.ranking.amounts import with_written_amounts
from prdual.ranking.method import Job, Verdict
from prdual.settings import DEFAULT_METHOD
from prdual.store import corrections, drafts, graphs, marks, publishing, relations
from prdual.store.corpus import StoredCorpus
from prdual.store.database import Database, Transaction
from prdual.store.documents import latest_serial
from prdual.store.editions import new_edition
from prdual.store.graphs import Graph
from prdual.store.retries import retried
from prdual.store.schema import read_store
from prdual.workers import Workers

STATED_ALIKE = 0.5
"""The share of the cut at which a seed file's doubtful first row counts as a pair. Lower takes headers for pairs."""


@dataclass(frozen=True, slots=True)
class Learner:
    database: Database
    workers: Callable[[], Workers]
    progress: Progress
    cache: Path

    def build(self, relation: Relation) -> Graph:
        """Reads the corpus with the relation's method, and stores a graph that belongs to no relation yet."""
        serial = latest_serial(self.database)
        corpus = StoredCorpus(self.database)
        language, job = language_of(relation.model), self._job(relation, corpus)
        draft = with_written_amounts(registry.method_named(relation.method).build, job, language)
        draft = self._with_cells(relation, job, draft, None)
        graph = drafts.write_graph(self.database, draft, relation.method, serial, self.progress, language)
        return replace(graph, options=relation.options, marks=marks.packed(corpus.marks), basis=basis_of(relation))

    @retried
    def score(self, relation: Relation, graph: Graph) -> Verdict:
        """Ranks a graph by this relation's judgments, into scratch properties that `graphs.next_scores` reads."""

        def passes(name: str, /, **parameters: Any) -> list[dict[str, Any]]:
            return self.database.write_in_parts(f"rank/{name}", **parameters | {"graph": graph.key})

        relation = _for_method(replace(relation, method=graph.method, options=graph.options))
        with self.progress.step("Ranking"):
            graphs.set_beliefs(self.database, graph, relation)
            verdict = registry.method_named(graph.method).rank(passes, relation, graph.state)
        return verdict if graph.options.cut is None else replace(verdict, cut=graph.options.cut)

    def learn(self, relation: Relation, headless: Relation | None = None) -> Ranking:
        """Builds, ranks and publishes. The relation is saved with its ranking, so a failure changes nothing.

        `headless` is the relation as it would be if the first row of its seed file were a pair and no header.
        """
        graphs.sweep(self.database)
        relation, graph, verdict = self._draft(relation, headless)
        outdated = self._outdated(relation)

        def publish(transaction: Transaction) -> Ranking:
            relations.save_relation(transaction, relation)
            return publishing.publish(transaction, relation.name, graph, verdict, drop=outdated)

        ranking = new_edition(self.database, relation.name, publish)
        self._sweep()
        follow_ranking(self.database, relation.name)
        return ranking

    def rank(self, relation: Relation, graph: Graph) -> Ranking:
        """Ranks one of the relation's stored graphs, and puts it in force."""
        # The other methods rank from the contexts alone, which every release has stored alike.
        if graph.outdated and graph.method == DEFAULT_METHOD:
            outcome = self._try_to_relearn(replace(relation, method=graph.method), graph)
            if isinstance(outcome, Ranking):
                return outcome
            self.progress.notice(f"{outcome} Until then it keeps its scores.")
        return self._put_in_force(relation, graph)

    def _put_in_force(self, relation: Relation, graph: Graph) -> Ranking:
        verdict = self.score(relation, graph)
        publish = partial(publishing.publish, name=relation.name, graph=graph, verdict=verdict)
        ranking = new_edition(self.database, relation.name, publish)
        follow_ranking(self.database, relation.name)
        return ranking

    def relearn(self, relation: Relation, graph: Graph) -> Ranking | None:
        """Learns a stored relation again with the method and options of one of its graphs, which the new one replaces.

        It never looks at the old graph's state. It gives the new ranking, or None if that method is not in force.
        """
        fresh, ranking = self.build(replace(relation, method=graph.method, options=graph.options)), None
        if graph.method == relation.method:
            ranking = self.rank(relation, fresh)
        else:
            publishing.save_graph(self.database, relation.name, fresh)
        self._sweep()
        return ranking

    def shed_removed_text(self, name: str, *, all_methods: bool) -> None:
        """Learns again what was learned before a text was removed, since any part of it may quote that text."""
        relation, store = relations.load_relation(self.database, name), read_store(self.database)
        for graph in graphs.load_graphs(self.database, name).values():
            if store.removed_since(graph.learned) and (all_methods or graph.method == relation.method):
                outcome = self._try_to_relearn(relation, graph)
                if isinstance(outcome, PrdualError):
                    raise outcome

    def update_relations(self, *, relearn: bool = False) -> list[Ranking]:
        """Brings every relation up to date with new and retired documents. Safe to run again after a kill.

        One that is outdated is learned again, where that can be done. With `relearn`, so is one that may hold
        removed text.
        """
        graphs.sweep(self.database)
        rankings = [self._update(name, relearn) for name in relations.relation_names(self.database)]
        self._sweep()
        return rankings

    def _update(self, name: str, relearn: bool) -> Ranking:
        relation = relations.load_relation(self.database, name)
        stored = graphs.load_graphs(self.database, name)
        in_force, store = stored.pop(relation.method), read_store(self.database)
        if in_force.serial < latest_serial(self.database):
            report_unread(self.database, self.progress, relation, after=in_force.serial)
        # The others are ranked when the user goes back to them.
        for graph in stored.values():
            due = graph.outdated or (relearn and store.removed_since(graph.learned))
            if not due or isinstance(self._try_to_relearn(relation, graph), PrdualError):
                publishing.save_graph(self.database, name, self._extend(relation, graph))
        if in_force.outdated or (relearn and store.removed_since(in_force.learned)):
            outcome = self._try_to_relearn(relation, in_force)
            if isinstance(outcome, Ranking):
                return outcome
            self.progress.notice(f"{outcome} Until then it keeps its other facts, but cannot be exported.")
        return self._put_in_force(relation, self._extend(relation, in_force))

    def _try_to_relearn(self, relation: Relation, graph: Graph) -> Ranking | PrdualError | None:
        """What remains of the corpus may be too little to learn from.

        A graph that is not in force then goes, if it may hold removed text.
        """
        name = relation.name
        cause = "was learned by an earlier release" if graph.outdated else "may hold removed text"
        self.progress.notice(f'"{name}" {cause}. Learning it again with {graph.method}.')
        try:
            return self.relearn(relation, graph)
        except ServerError:
            raise
        except PrdualError as error:
            if graph.method == relation.method or not read_store(self.database).removed_since(graph.learned):
                return PrdualError(
                    f'"{name}" {cause}, and cannot be learned again. {error}\n'
                    f"Mend that with `prdual learn {name}`, or drop it with `prdual forget {name}`."
                )
            self.progress.notice(f"Dropping that graph, which cannot be learned again. {error}")
        publishing.drop_graph(self.database, name, graph)
        self._sweep()
        return None

    def _extend(self, relation: Relation, graph: Graph) -> Graph:
        drafts.begin_update(self.database, relation.name, graph)
        serial = latest_serial(self.database)
        corpus = StoredCorpus(self.database, after=graph.serial)
        job = self._job(replace(relation, method=graph.method, options=graph.options), corpus)
        if graph.outdated or serial == graph.serial or not job.corpus.size():
            return drafts.update_graph(self.database, graph, drafts.NOTHING, (), serial)
        patterns = graphs.stored_patterns(self.database, graph)
        draft = registry.method_named(graph.method).extend(job, graph.state, patterns)
        draft = self._with_cells(relation, job, draft, graph.state)
        graph = replace(graph, marks=graph.marks + marks.packed(corpus.marks))
        return drafts.update_graph(self.database, graph, draft, patterns, serial)

    def _job(self, relation: Relation, corpus: StoredCorpus) -> Job:
        reading = pair_relation(corrections.for_reading(_for_method(relation)))
        return Job(reading, corpus, self.workers(), self.progress, self.cache)

    def _with_cells(self, relation: Relation, job: Job, draft: Draft, state: Mapping[str, Any] | None) -> Draft:
        if not relation.further_slots:
            return draft
        from prdual.learning.widening import with_cells

        return with_cells(replace(job, relation=corrections.for_reading(relation)), draft, state)

    def _draft(self, relation: Relation, headless: Relation | None) -> tuple[Relation, Graph, Verdict]:
        graph = self.build(relation)
        verdict = self.score(relation, graph)
        if headless is None:
            return relation, graph, verdict
        row = headless.judgments[0]
        if self._is_stated(row, relation, graph, verdict):
            self.progress.notice(f'{row.place}: "{row.x}, {row.y}" is stated like the other rows, so it is a seed too.')
            return self._draft(headless, None)
        self.progress.notice(f'{row.place}: taking "{row.x}, {row.y}" as the header. If it is a pair, add one above.')
        return relation, graph, verdict

    def _is_stated(self, row: Judgment, relation: Relation, graph: Graph, verdict: Verdict) -> bool:
        """Common nouns such as "drug, disease" meet in weak tuples by chance. Names, spelled just so, do not."""
        keys = graphs.judged_keys(graph, row.x, row.y, relation.symmetric)
        named = not (row.x + row.y).islower()
        return any(
            item.score >= STATED_ALIKE * verdict.cut or (named and {row.x, row.y} == {item.x, item.y})
            for item in graphs.next_scores(self.database, graph)
            if item.key in keys or item.spelled in keys
        )

    def _outdated(self, relation: Relation) -> list[str]:
        """The other methods whose graphs could not be ranked or extended under the relation's new settings."""
        old = relations.find_relation(self.database, relation.name)
        if old is None or len({(own.symmetric, own.model, own.all_slots) for own in (old, relation)}) == 1:
            return []
        methods = [method for method in graphs.load_graphs(self.database, relation.name) if method != relation.method]
        for method in methods:
            self.progress.notice(
                f"The slots, symmetry or model changed, so learn again with --method {method} to use it."
            )
        return methods

    def _sweep(self) -> None:
        with self.progress.step("Clearing the old graph"):
            graphs.sweep(self.database)


def stored_graph(database: Database, relation: Relation, method: str, options: RankOptions, defaults: bool) -> Graph:
    """The relation's graph for a method, with the given options laid over its own, or over the defaults."""
    graph = graphs.load_graphs(database, relation.name).get(method)
    if graph is None:
        registry.method_named(method)
        raise PrdualError(
            f'"{relation.name}" has no {method} graph yet. Run `prdual learn {relation.name} --method {method}`.'
        )
    given = {name: value for name in ("leak", "rounds", "cut") if (value := getattr(options, name)) is not None}
    return replace(graph, options=replace(RankOptions() if defaults else graph.options, **given))


def basis_of(relation: Relation) -> str:
    """Two graphs with the same one were told the same, so that they can be compared."""
    judged = [(*judgment.cells, judgment.verdict) for judgment in relations.standing_rows(relation)]
    told = judged, relation.hints, corrections.for_reading(relation).terms, relation.exhaustive, relation.budget
    asked = relation.exclusions, relation.reader, relation.reader_budget
    return blake2b(repr((told, asked)).encode(), digest_size=8).hexdigest()


def _for_method(relation: Relation) -> Relation:
    return replace(
        relation,
        judgments=relations.standing_judgments(relation),
        pattern_verdicts=all_pattern_verdicts(pair_relation(relation)),
    )
