// The names and scores of these patterns. Those in the bin are public until the next ranking.
UNWIND [$graph, $bin] AS graph
UNWIND $keys AS key
MATCH (p:PrdualPattern {graph: graph, key: key})
USING INDEX p:PrdualPattern(graph, key)
WHERE p.score IS NOT NULL
RETURN collect([key, p.name, p.kind, p.score]) AS patterns
