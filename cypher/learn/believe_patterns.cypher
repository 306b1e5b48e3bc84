// Tells a graph's patterns whether the user approved (1) or banned (-1) them.
MATCH (p:PrdualPattern {graph: $graph})
WITH p, coalesce($verdicts[p.key], 0) AS belief
WHERE p.belief <> belief
SET p.belief = belief
