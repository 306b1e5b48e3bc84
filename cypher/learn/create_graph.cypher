// Starts a draft. It belongs to no relation until it is complete.
CREATE (g:PrdualGraph) SET g = $graph
