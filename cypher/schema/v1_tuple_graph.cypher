// Finds the tuples of one graph without touching the others.
CREATE INDEX prdual_tuple_graph IF NOT EXISTS FOR (t:PrdualTuple) ON (t.graph)
