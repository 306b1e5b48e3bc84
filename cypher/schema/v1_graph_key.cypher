// Finds the graph of one relation and method.
CREATE INDEX prdual_graph_key IF NOT EXISTS FOR (g:PrdualGraph) ON (g.key)
