// Tuples with the same name in the slot $side compete. Stores how far each trails the best, in the root of the log.
// Equals lose nothing, so a subject with many objects keeps them all.
// In a symmetric relation a name competes in both slots.
MATCH (t:PrdualTuple {graph: $graph})
UNWIND CASE WHEN $symmetric THEN [0, 1] ELSE [$side] END AS side
WITH [t.x_key, t.y_key][side] AS name, collect(CASE WHEN side = $side THEN t END) AS rivals,
     max(t.next_strength) AS strength
UNWIND rivals AS t
CALL (t, strength) {
  SET t[$share] = -sqrt(round(log(strength / t.next_strength), 7))
} IN CONCURRENT TRANSACTIONS
