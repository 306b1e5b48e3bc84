// Each extraction pattern with what it matches outside the graph, the user's verdict, and whether it is a hint.
MATCH (p:PrdualPattern {graph: $graph})
WHERE p.kind = 'extraction'
RETURN collect([p.key, p.beyond, p.beyond_labels, p.belief, toInteger(p.view = 'hint')]) AS patterns
