// For a graph of format version 1 that cannot be learned again: it keeps its published scores, and gives its cut.
// A seed or a verdict published 1 or 0, so what the pair had earned is still in `next_score`.
CALL () {
  MATCH (t:PrdualTuple {graph: $graph})
  SET t.next_score = CASE t.origin WHEN 'extracted' THEN t.score ELSE coalesce(t.next_score, t.score) END,
      t.next_precision = t.precision, t.next_recall = t.recall
}
CALL () {
  MATCH (p:PrdualPattern {graph: $graph})
  SET p.next_score = p.score, p.next_precision = p.precision, p.next_recall = p.recall
}
MATCH (g:PrdualGraph {key: $graph})
RETURN g.cut AS cut
