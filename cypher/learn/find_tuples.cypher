// Which of these tuples a graph already has.
UNWIND $keys AS key
MATCH (t:PrdualTuple {graph: $graph, key: key})
USING INDEX t:PrdualTuple(graph, key)
RETURN collect([key, elementId(t)]) AS ids
