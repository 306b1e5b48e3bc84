// The names of some tuples, for a notice.
UNWIND $keys AS key
MATCH (t:PrdualTuple {graph: $graph, key: key})
RETURN t.x AS x, t.y AS y
