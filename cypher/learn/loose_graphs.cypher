// The graphs that belong to no relation: replaced, forgotten, or left by a killed run.
MATCH (g:PrdualGraph)
WHERE NOT EXISTS { (g)-[:GRAPH_OF]->(:PrdualRelation) }
RETURN g.key AS key
