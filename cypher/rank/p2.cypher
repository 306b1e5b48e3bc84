// QuestP, rule P2: a tuple is as precise as the patterns that match it.
//     P(t) = P0(t) for a seed, else Σ_p P(p) · n(t,p) / n(t)
// P0 is 1 for a seed and 0 for a pair that the user rejected. $held_out treats both like any other tuple.
// A $power above the published 1 makes it a power mean, which leans to the best patterns. A banned one lends nothing.
MATCH (t:PrdualTuple {graph: $graph})
WHERE t.belief = 0 OR $held_out
CALL (t) {
  CALL (t) {
    MATCH (t)-[:IN_CONTEXT]->(c)-[:OF_PATTERN]->(p)
    WHERE p.kind = $kind
    WITH CASE p.belief WHEN -1 THEN 0.0 ELSE p[$precision] ^ $power END AS precision,
         CASE WHEN $distinct THEN 1.0 ELSE c.count END AS count
    RETURN sum(precision * count) AS believed, sum(count) AS seen
  }
  SET t[$precision] = CASE WHEN seen > 0 THEN (believed / seen) ^ (1 / $power) ELSE 0.0 END
} IN CONCURRENT TRANSACTIONS
