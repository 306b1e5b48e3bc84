// QuestR, rule R1: each tuple shares its recall among the patterns that match it.
//     R(p) = Σ_t R(t) · n(t,p) / n(t)
// $distinct counts each tuple once. $recall names a scratch property.
CALL () {
  MATCH (p:PrdualPattern {graph: $graph})
  WHERE p.kind = $kind
  SET p[$recall] = 0.0
}
MATCH (t:PrdualTuple {graph: $graph})
WHERE t[$recall] > 0
CALL (t) {
  MATCH (t)-[:IN_CONTEXT]->(c:PrdualContext)-[:OF_PATTERN]->(p:PrdualPattern)
  WHERE p.kind = $kind
  WITH p, CASE WHEN $distinct THEN 1.0 ELSE c.count END AS count
  RETURN collect([p, count]) AS contexts, sum(count) AS seen
}
UNWIND contexts AS context
WITH context[0] AS p, sum(t[$recall] * context[1] / seen) AS recall
SET p[$recall] = recall
