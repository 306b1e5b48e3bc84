// Marks the tuples that vouch for their patterns, and those that count against them: a pair that the user rejected,
// and, more weakly, one that gives a believed subject another object. $subject is the slot that holds the subjects.
MATCH (t:PrdualTuple {graph: $graph})
WITH t, t.belief = 1 OR (t.belief = 0 AND t.presumed IS NOT NULL) AS vouches
WITH [t.x_key, t.y_key][$subject] AS subject, collect([t, vouches]) AS tuples, max(vouches) AS settled
UNWIND tuples AS item
WITH item[0] AS t, item[1] AS vouches, settled
CALL (t, vouches, settled) {
  SET t.next_lessons = null,
      t.next_for = CASE WHEN vouches THEN 1.0 ELSE 0.0 END,
      t.next_against = CASE WHEN t.belief = -1 THEN $rejected WHEN settled AND NOT vouches THEN t.weight ELSE 0.0 END
} IN CONCURRENT TRANSACTIONS
