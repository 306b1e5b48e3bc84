// Starts the last walks from the scores, and from what the user said where they said anything.
// Recall starts on the likely tuples alone, in proportion to their scores.
MATCH (t:PrdualTuple {graph: $graph})
WITH t, CASE t.belief WHEN 1 THEN 1.0 WHEN -1 THEN 0.0 ELSE t.next_score END AS score
WITH collect([t, score]) AS tuples, sum(CASE WHEN score >= $likely THEN score ELSE 0.0 END) AS total
UNWIND tuples AS item
WITH item[0] AS t, item[1] AS score, total
CALL (t, score, total) {
  SET t.next_start = score,
      t.next_recall = CASE WHEN score >= $likely THEN score / total ELSE 0.0 END
} IN CONCURRENT TRANSACTIONS
