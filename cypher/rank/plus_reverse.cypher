// A pair competes with its reverse. Stores the log of its strength against the stronger of the two.
MATCH (t:PrdualTuple {graph: $graph})
WITH CASE WHEN t.x_key < t.y_key THEN [t.x_key, t.y_key] ELSE [t.y_key, t.x_key] END AS names,
     collect(t) AS both, max(t.next_strength) AS strength
UNWIND both AS t
CALL (t, strength) {
  SET t.next_reverse = log(t.next_strength / strength)
} IN CONCURRENT TRANSACTIONS
