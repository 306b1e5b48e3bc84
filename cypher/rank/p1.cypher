// QuestP, rule P1: a pattern is as precise as the tuples that it matches.
//     P(p) = Σ_t P(t) · n(t,p) / n(p)
// n(p) also gains $leak, and the tuples that match but were too poor to store (`beyond`). Both are 0 as published.
// $distinct counts each tuple once. $precision names a scratch property.
MATCH (p:PrdualPattern {graph: $graph})
WHERE p.kind = $kind
CALL (p) {
  CALL (p) {
    MATCH (p)<-[:OF_PATTERN]-(c:PrdualContext)<-[:IN_CONTEXT]-(t:PrdualTuple)
    WITH t[$precision] AS precision, CASE WHEN $distinct THEN 1.0 ELSE c.count END AS count
    RETURN sum(precision * count) AS believed, sum(count) AS seen
  }
  SET p[$precision] = CASE WHEN seen > 0 THEN believed / (seen + coalesce(p.beyond, 0.0) + $leak) ELSE 0.0 END
} IN CONCURRENT TRANSACTIONS OF 50 ROWS
