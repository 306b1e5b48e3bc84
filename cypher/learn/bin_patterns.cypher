// Moves the patterns that have no context left to $bin.
MATCH (p:PrdualPattern {graph: $graph})
WHERE NOT EXISTS { (p)<-[:OF_PATTERN]-(:PrdualContext) }
SET p.graph = $bin
