// A relation's published extraction patterns with their weights. `seen` also counts tuples too poor to store.
MATCH (:PrdualRelation {name: $name})<-[:OF_RELATION]-(p:PrdualPattern)
WHERE p.kind = 'extraction'
WITH p ORDER BY p.key
RETURN collect([
  coalesce(p.whole_key, p.key), p.weights[0], p.precision, p.support + coalesce(p.beyond, 0.0)
]) AS patterns
