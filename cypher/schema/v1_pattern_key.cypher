// Finds one pattern of one graph.
CREATE INDEX prdual_pattern_key IF NOT EXISTS FOR (p:PrdualPattern) ON (p.graph, p.key)
