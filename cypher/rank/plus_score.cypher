// The score: a logistic function of the weighted signs. It is also where QuestP and QuestR start from.
// Its odds, kept from 0 and infinity, are the strength with which the tuple meets its rivals in the second score.
MATCH (t:PrdualTuple {graph: $graph})
CALL (t) {
  WITH t, t.next_signs AS signs
  WITH t, reduce(sum = $bias, at IN range(0, size($weights) - 1) | sum + $weights[at] * signs[at]) AS odds
  WITH t, 1 / (1 + exp(-odds)) AS score
  SET t.next_score = score, t.next_precision = score, t.next_strength = (score + $floor) / (1 - score + 10 * $floor)
} IN CONCURRENT TRANSACTIONS
