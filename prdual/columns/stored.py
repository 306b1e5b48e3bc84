"""Lists the rows of a stored ranking."""

from collections import defaultdict
from collections.abc import Sequence

from prdual.columns.rows import RowMaker
from prdual.model.relations import Judgment, Relation
from prdual.model.results import Evidence, Fact, Origin
from prdual.nlp.folding import name_key
from prdual.store.cells import graph_cells
from prdual.store.database import Database
from prdual.store.graphs import Graph, Scored, judged_keys
from prdual.store.keys import tuple_key
from prdual.store.relations import standing_rows


def rows_of(pairs: Sequence[Fact], relation: Relation, graph: Graph, cut: float) -> list[Fact]:
    """Best first. With two slots, the pairs are the rows."""
    if not relation.further_slots:
        return list(pairs)
    said: dict[str, list[Judgment]] = defaultdict(list)
    for judgment in standing_rows(relation):
        for key in judged_keys(graph, judgment.x, judgment.y, relation.symmetric):
            said[key].append(judgment)

    def judgments(pair: Fact) -> list[Judgment]:
        return [*said.get(pair.key, ()), *said.get(tuple_key(name_key(pair.x), name_key(pair.y)), ())]

    return RowMaker(graph.kinds, graph.language or "en", cut, judgments)(pairs)


def scored_rows(
    database: Database, tuples: Sequence[Scored], relation: Relation, graph: Graph, cut: float
) -> list[Scored]:
    """The same for a ranking that need not be published."""
    cells, blank = graph_cells(database, graph.key, len(relation.all_slots)), Evidence("", 0, (0, 0), (0, 0), (), "")
    by_key, pairs = {item.key: item for item in tuples}, []
    for item in tuples:
        evidence = tuple(own for further in cells.get(item.key, ()) for own in blank.for_each_row(further))
        score = float(item.belief > 0) if item.belief else item.score
        origin: Origin = "judged" if item.belief else "extracted"
        pairs.append(Fact(item.x, item.y, score, score >= cut, 0.0, 0.0, origin, item.key, evidence=evidence))
    return [
        by_key[row.key]._replace(
            score=row.score, belief=0 if row.origin == "extracted" else 2 * row.accepted - 1, further=row.further
        )
        for row in rows_of(pairs, relation, graph, cut)
    ]
