// Ties a graph to its relation, and lets go of the graphs of the methods in $replaces, which are swept up afterwards.
MATCH (r:PrdualRelation {name: $name}), (g:PrdualGraph {key: $graph})
SET g += $properties
MERGE (g)-[:GRAPH_OF]->(r)
WITH r, g
MATCH (r)<-[tie:GRAPH_OF]-(old:PrdualGraph)
WHERE old <> g AND old.method IN $replaces
DELETE tie
