// A relation with its settings, its seeds and verdicts, and the options of the ranking in force.
MATCH (r:PrdualRelation {name: $name})<-[:GRAPH_OF]-(g:PrdualGraph)
WHERE g.key = r.graph
RETURN properties(r) AS relation, g.options AS options, COLLECT {
  MATCH (j:PrdualJudgment {relation: $name})
  WHERE j.origin <> 'skipped'
  RETURN [j.x, j.y, j.verdict, j.origin, coalesce(j.further, []), coalesce(j.of_pair, true)]
  ORDER BY j.x, j.y, j.further, j.origin
} AS judgments
