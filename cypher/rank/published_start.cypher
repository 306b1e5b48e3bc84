// The start of both walks: P0 = 1 and R0 = 1 / |seeds| on the seeds, and 0 elsewhere.
// What a hint matched is `presumed`, and starts as a seed unless the user rejected it.
MATCH (t:PrdualTuple {graph: $graph})
SET t.walk_precision = CASE WHEN t.belief = 1 OR (t.belief = 0 AND t.presumed = 1) THEN 1.0 ELSE 0.0 END,
    t.walk_recall = 0.0
WITH t WHERE t.walk_precision = 1
WITH collect(t) AS seeds
FOREACH (t IN seeds | SET t.walk_recall = 1.0 / size(seeds))
