// Every relation must have the facts, tuples and patterns that its last ranking published.
MATCH (r:PrdualRelation)
WHERE NOT EXISTS {
  MATCH (r)<-[:GRAPH_OF]-(g:PrdualGraph {key: r.graph})
  WHERE g.tuples = COUNT { (r)<-[:OF_RELATION]-(:PrdualTuple) }
    AND g.facts = COUNT { (r)<-[:OF_RELATION]-(t:PrdualTuple) WHERE t.accepted }
    AND g.patterns = COUNT { (r)<-[:OF_RELATION]-(:PrdualPattern) }
}
RETURN count(r) AS broken, min(r.name) AS example
