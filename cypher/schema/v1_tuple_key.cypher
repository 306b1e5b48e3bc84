// Finds one tuple of one graph.
CREATE INDEX prdual_tuple_key IF NOT EXISTS FOR (t:PrdualTuple) ON (t.graph, t.key)
