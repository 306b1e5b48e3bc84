// Recall sums to 1 over all tuples, so F is tiny. The score F / (F + bar) keeps its order and spreads it over 0 to 1.
// The bar, which scores 0.5, is the F at which the best tuples together hold the share $mass of all F, seeds aside.
CALL () {
  MATCH (t:PrdualTuple {graph: $graph})
  WHERE t.belief = 0 AND t.next_f > 0
  WITH t.next_f AS f ORDER BY f DESC
  WITH collect(f) AS fs, sum(f) AS total
  RETURN reduce(
    so_far = [0.0, 1.0], f IN fs | CASE WHEN so_far[0] < $mass * total THEN [so_far[0] + f, f] ELSE so_far END
  )[1] AS bar
}
MATCH (t:PrdualTuple {graph: $graph})
SET t.next_score = t.next_f / (t.next_f + bar)
