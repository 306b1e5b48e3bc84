// A relation's published tuples, best first.
MATCH (:PrdualRelation {name: $name})<-[:OF_RELATION]-(t:PrdualTuple)
WHERE $all OR t.accepted
WITH t ORDER BY t.score DESC, t.accepted DESC, t.x_key, t.y_key LIMIT $limit
RETURN collect([
  t.x, t.y, t.score, t.accepted, t.precision, t.recall, t.origin, t.key, t.x_aliases, t.y_aliases, elementId(t)
]) AS tuples
