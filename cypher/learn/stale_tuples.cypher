// The tuples of a graph that gained or lost statements.
MATCH (t:PrdualTuple {graph: $graph}) WHERE t.stale
RETURN elementId(t) AS id, COUNT { (t)-[:STATED_IN]->(:PrdualSentence) } AS statements
