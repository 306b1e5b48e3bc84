// QXtract's queries keep the order in which it asks them. A query's precision is the mean confidence of the tuples
// that it retrieves, and its recall their share of all confidence.
CALL () {
  MATCH (t:PrdualTuple {graph: $graph})
  RETURN sum(t.next_score) AS total
}
MATCH (p:PrdualPattern {graph: $graph})
WHERE p.kind = 'search'
CALL (p) {
  MATCH (p)<-[:OF_PATTERN]-(:PrdualContext)<-[:IN_CONTEXT]-(t:PrdualTuple)
  RETURN sum(t.next_score) AS found, avg(t.next_score) AS precision
}
SET p.next_precision = precision,
    p.next_recall = CASE WHEN total > 0 THEN found / total ELSE 0.0 END,
    p.next_score = 1.0 / (1 + p.place)
