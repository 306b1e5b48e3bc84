// Snowball starts out knowing the seeds, and what a hint matched unless the user rejected it.
MATCH (t:PrdualTuple {graph: $graph})
SET t.next_known = t.belief = 1 OR (t.belief = 0 AND coalesce(t.presumed, 0) = 1)
