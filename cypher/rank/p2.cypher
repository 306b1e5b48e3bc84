// QuestP, rule P2: a tuple is as precise as the patterns that match it.
//     P(t) = P0(t) for a seed, else Σ_p P(p) · n(t,p) / n(t)
// P0 is 1 for a seed and 0 for a pair that the user rejected. A banned pattern lends nothing.
MATCH (t:PrdualTuple {graph: $graph})
WHERE t.belief = 0
CALL (t) {
  CALL (t) {
    MATCH (t)-[:IN_CONTEXT]->(c:PrdualContext)-[:OF_PATTERN]->(p:PrdualPattern)
    WHERE p.kind = $kind
    WITH CASE p.belief WHEN -1 THEN 0.0 ELSE p[$precision] END AS precision,
         CASE WHEN $distinct THEN 1.0 ELSE c.count END AS count
    RETURN sum(precision * count) AS believed, sum(count) AS seen
  }
  SET t[$precision] = CASE WHEN seen > 0 THEN believed / seen ELSE 0.0 END
} IN CONCURRENT TRANSACTIONS
