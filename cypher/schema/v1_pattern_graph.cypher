// Finds the patterns of one graph without touching the others.
CREATE INDEX prdual_pattern_graph IF NOT EXISTS FOR (p:PrdualPattern) ON (p.graph)
