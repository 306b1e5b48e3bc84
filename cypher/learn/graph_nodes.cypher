// The tuples and patterns of a graph, the tuples with their number of edges so that batches can be of even size.
RETURN COLLECT {
  MATCH (t:PrdualTuple {graph: $graph}) RETURN [elementId(t), COUNT { (t)-->() }] // any node
} AS tuples, COLLECT { MATCH (p:PrdualPattern {graph: $graph}) RETURN elementId(p) } AS patterns
