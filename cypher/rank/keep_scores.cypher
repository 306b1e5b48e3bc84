// For a graph that an earlier release learned and that cannot be learned again: it keeps the scores that it has.
CALL () {
  MATCH (t:PrdualTuple {graph: $graph})
  SET t.next_score = coalesce(t.next_score, t.score), t.next_precision = t.precision, t.next_recall = t.recall
}
