// Deletes a graph's own node, last of all, so that a killed sweep is taken up again.
MATCH (g:PrdualGraph {key: $graph})
DETACH DELETE g
