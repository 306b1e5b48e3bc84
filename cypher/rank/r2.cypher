// QuestR, rule R2: each pattern shares its recall among the tuples that it matches.
//     R(t) = Σ_p R(p) · n(t,p) / n(p)
// `beyond` counts the tuples that match but were too poor to store, and is 0 as published.
CALL () {
  MATCH (t:PrdualTuple {graph: $graph})
  SET t[$recall] = 0.0
}
MATCH (p:PrdualPattern {graph: $graph})
WHERE p.kind = $kind AND p[$recall] > 0
CALL (p) {
  MATCH (p)<-[:OF_PATTERN]-(c:PrdualContext)<-[:IN_CONTEXT]-(t:PrdualTuple)
  WITH t, CASE WHEN $distinct THEN 1.0 ELSE c.count END AS count
  RETURN collect([t, count]) AS contexts, sum(count) AS seen
}
WITH contexts, p[$recall] / (seen + coalesce(p.beyond, 0.0)) AS share
UNWIND contexts AS context
WITH context[0] AS t, sum(share * context[1]) AS recall
SET t[$recall] = recall
