// Makes a graph's method the one in force, and records what its ranking found.
MATCH (r:PrdualRelation {name: $name}), (g:PrdualGraph {key: $graph})
SET r.graph = $graph, r.method = $method, g += $summary
