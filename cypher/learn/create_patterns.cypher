// Adds patterns to a graph.
UNWIND $rows AS row
CREATE (p:PrdualPattern) SET p = row
RETURN collect([p.key, elementId(p)]) AS ids
