"""Gives the model of the ranking in force, with all that it has been told since it was learned."""

import numpy as np

from prdual.columns.hints import pair_relation
from prdual.columns.model import JudgedRow
from prdual.errors import PrdualError
from prdual.learning.freezing import pattern_records
from prdual.learning.model import JudgedPair, RelationModel, model_in
from prdual.learning.stored import stored_scores
from prdual.model.relations import Relation
from prdual.settings import DEFAULT_METHOD
from prdual.store import graphs, grounds, relations, results
from prdual.store.database import Database
from prdual.store.editions import Edition
from prdual.store.keys import index_key


def export(database: Database, edition: Edition, relation: Relation) -> RelationModel:
    name, stored = edition.relation, graphs.load_graphs(database, edition.relation)
    graph = stored[edition.method]
    if edition.method != DEFAULT_METHOD or (model := model_in(graph.state)) is None:
        command = f"prdual {'rank' if DEFAULT_METHOD in stored else 'learn'} {name} --method {DEFAULT_METHOD}"
        raise PrdualError(
            f'Only {DEFAULT_METHOD} can be exported, and "{name}" is ranked by {edition.method}. Run `{command}`.'
        )
    # As the user spelled them, and as the tuples that they were taken to mean.
    said = {(j.x, j.y): (j.verdict, j.origin) for j in relations.standing_judgments(relation)}
    rows = results.read_tuples(database, edition, all=True)
    said |= {(row.x, row.y): (row.accepted, row.origin) for row in rows if row.origin != "extracted"}
    judgments = [
        JudgedPair(x=x, y=y, verdict=verdict, origin=origin) for (x, y), (verdict, origin) in sorted(said.items())
    ]
    model = model.model_copy(update={"cut": edition.cut, "judgments": judgments, "slots": relation.slots[:2]})
    if model.further:
        told = [
            JudgedRow(cells=list(own.cells), verdict=own.verdict, origin=own.origin)
            for own in relations.standing_rows(relation)
        ]
        model = model.model_copy(update={"further": model.further.model_copy(update={"judgments": told})})
    if (found := stored_scores(grounds.reading_passes(database, edition), model, graph.options)) is None:
        return model
    learned, whole = (
        found.scores.learned,
        {index_key(own.key): own.key for own in graphs.stored_patterns(database, graph)},
    )
    changes = {
        "patterns": pattern_records(
            [whole[key] for key in found.contexts.patterns], learned, pair_relation(relation), model.extractor.hints
        ),
        "figures": dict(learned.figures),
        "leak": learned.leak,
        "score": learned.weights,
        "residuals": tuple(
            {found.name_keys[at]: float(own[at]) for at in np.flatnonzero(own)} for own in learned.by_name
        ),
    }
    return model.model_copy(update=changes)
