// Takes down where the walks over one kind of pattern ended, with F = 2PR / (P + R).
// A tuple gets $share of each figure, so that two kinds give their mean.
CALL () {
  MATCH (p:PrdualPattern {graph: $graph})
  WHERE p.kind = $kind
  WITH p, p.walk_precision AS precision, p.walk_recall AS recall
  SET p.next_precision = precision,
      p.next_recall = recall,
      p.next_score = CASE WHEN recall > 0 THEN 2 * precision * recall / (precision + recall) ELSE 0.0 END
}
MATCH (t:PrdualTuple {graph: $graph})
WITH t, t.walk_precision AS precision, t.walk_recall AS recall
WITH t, precision, recall, CASE WHEN recall > 0 THEN 2 * precision * recall / (precision + recall) ELSE 0.0 END AS f
SET t.next_precision = $share * precision + CASE WHEN $first THEN 0.0 ELSE t.next_precision END,
    t.next_recall = $share * recall + CASE WHEN $first THEN 0.0 ELSE t.next_recall END,
    t.next_f = $share * f + CASE WHEN $first THEN 0.0 ELSE t.next_f END
