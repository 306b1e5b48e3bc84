// Gives each tuple its score, and the precision and recall that QuestP and QuestR start from. $values goes by key.
MATCH (t:PrdualTuple {graph: $graph})
CALL (t) {
  WITH t, coalesce($values[t.key], [0.0, 0.0, 0.0]) AS own
  SET t.next_score = own[0], t.next_precision = own[1], t.next_recall = own[2]
} IN CONCURRENT TRANSACTIONS
