// Snowball's pattern confidence: positive / (positive + negative) · log2(1 + positive), scaled so the best has $best.
// A known tuple is positive. A rejected one is negative, as is one that gives a known subject another object.
// $negative and $unknown weigh the negative and the remaining tuples, and $leak is added to the denominator.
CALL () {
  MATCH (t:PrdualTuple {graph: $graph})
  WHERE t.next_known
  RETURN collect(t.x_key) + collect(CASE WHEN $symmetric THEN t.y_key END) AS subjects, count(t) AS known
}
MATCH (p:PrdualPattern {graph: $graph})
WHERE p.kind = 'extraction'
CALL (p, subjects) {
  MATCH (p)<-[:OF_PATTERN]-(:PrdualContext)<-[:IN_CONTEXT]-(t:PrdualTuple)
  WITH t, t.belief = -1 OR t.x_key IN subjects OR ($symmetric AND t.y_key IN subjects) AS contested
  RETURN count(CASE WHEN t.next_known THEN 1 END) AS positive,
         sum(CASE WHEN t.next_known THEN 0.0 WHEN contested THEN $negative ELSE $unknown END) AS against
}
WITH p, positive, known, CASE
  WHEN p.belief = -1 OR positive = 0 THEN 0.0
  ELSE positive / (positive + against + $unknown * p.beyond + $leak)
END AS selectivity
SET p.next_precision = selectivity, p.next_recall = CASE WHEN known > 0 THEN toFloat(positive) / known ELSE 0.0 END
WITH p, selectivity * log(1 + positive) / log(2) AS confidence
WITH collect([p, confidence]) AS patterns, max(confidence) AS highest
UNWIND patterns AS pattern
WITH pattern[0] AS p, CASE WHEN highest > 0 THEN pattern[1] / highest ELSE 0.0 END AS confidence
SET p.next_score = $best * CASE p.belief WHEN 1 THEN 1.0 ELSE confidence END
