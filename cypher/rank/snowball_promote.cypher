// The most confident tuples become seeds for the next round.
MATCH (t:PrdualTuple {graph: $graph})
WHERE t.belief = 0 AND NOT t.next_known AND round(t.next_score, 9) >= $promotion
WITH t ORDER BY round(t.next_score, 9) DESC, t.key LIMIT $most
SET t.next_known = true
RETURN count(t) AS promoted
