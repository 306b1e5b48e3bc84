// Holds the patterns that the user spoke of: a hint or an approved one is fully precise, and a banned one passes nothing on.
MATCH (p:PrdualPattern {graph: $graph})
WHERE p.belief <> 0 OR p.view = 'hint'
SET p.walk_precision = CASE p.belief WHEN -1 THEN 0.0 ELSE 1.0 END,
    p.walk_recall = CASE p.belief WHEN -1 THEN 0.0 ELSE p.walk_recall END
