// For each of these patterns, the believed tuples that it matches, but for the one that is being explained.
UNWIND $ids AS id
MATCH (p:PrdualPattern)<-[:OF_PATTERN]-(:PrdualContext)<-[:IN_CONTEXT]-(t:PrdualTuple)
WHERE elementId(p) = id AND elementId(t) <> $tuple
  AND CASE t.origin WHEN 'extracted' THEN t.presumed IS NOT NULL ELSE t.accepted END
WITH id, t ORDER BY t.key
RETURN id, collect([t.x, t.y]) AS seeds
