// A relation's published patterns of one kind, best first, each with a sentence of its best tuple.
// Only the best $window are looked at. With $fold, the best of those that match the same tuples stands for them all,
// but a pattern with a verdict stands alone.
MATCH (:PrdualRelation {name: $name})<-[:OF_RELATION]-(p:PrdualPattern)
WHERE p.kind = $kind
WITH p ORDER BY p.score DESC, p.support DESC, p.key LIMIT $window
WITH p, CASE WHEN $fold AND p.verdict IS NULL AND p.support > 0
  THEN COLLECT {
    MATCH (p)<-[:OF_PATTERN]-(:PrdualContext)<-[:IN_CONTEXT]-(t:PrdualTuple) WHERE t.score IS NOT NULL
    RETURN t ORDER BY t
  }
  ELSE [p] END AS matched
ORDER BY p.score DESC, p.support DESC, p.key
WITH matched, collect(p)[0] AS p
WITH p ORDER BY p.score DESC, p.support DESC, p.key LIMIT $limit
CALL (p) {
  MATCH (p)<-[:OF_PATTERN]-(:PrdualContext)<-[:IN_CONTEXT]-(t:PrdualTuple) WHERE t.score IS NOT NULL
  WITH t ORDER BY t.score DESC, t.key LIMIT 1
  MATCH (t)-[stated:STATED_IN|WAS_STATED_IN]->(s:PrdualSentence) WHERE p.key IN stated.patterns
  RETURN min(s.text) AS example
}
WITH p, example ORDER BY p.score DESC, p.support DESC, p.key
RETURN collect([
  p.name, p.score, p.precision, p.recall, p.support, p.view, p.verdict, coalesce(example, ''),
  coalesce(p.whole_key, p.key)
]) AS patterns
