// What a relation's slots hold, and its language. A graph of format version 1 has the kinds only in its state.
OPTIONAL MATCH (r:PrdualRelation {name: $name})
OPTIONAL MATCH (g:PrdualGraph {key: $graph})
RETURN coalesce(g.kinds, []) AS kinds, CASE WHEN g.kinds IS NULL THEN g.state END AS state,
       coalesce(g.language, left(r.model, 2)) AS language
