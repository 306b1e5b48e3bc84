// Tells a graph's tuples what the user said of them. A verdict beats a seed. Both maps go by tuple key.
MATCH (t:PrdualTuple {graph: $graph})
WITH t, coalesce($verdicts[t.spelled], $verdicts[t.key]) AS verdict, coalesce($seeds[t.spelled], $seeds[t.key]) AS seed
WITH t, coalesce(verdict, seed, 0) AS belief,
     CASE WHEN verdict IS NOT NULL THEN 'judged' WHEN seed IS NOT NULL THEN 'seed' ELSE 'extracted' END AS origin
WHERE t.belief <> belief OR t.next_origin <> origin
SET t.belief = belief, t.next_origin = origin
