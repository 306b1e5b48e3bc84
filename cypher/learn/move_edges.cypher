// Gives edges other ends. Each is deleted first, since its properties may have to be unique.
UNWIND $moves AS move
MATCH ()-[edge]->() WHERE elementId(edge) = move[0] // any node
MATCH (start) WHERE elementId(start) = move[1]
MATCH (end) WHERE elementId(end) = move[2]
WITH start, end, edge, type(edge) AS type, properties(edge) AS properties
DELETE edge
CREATE (start)-[moved:$(type)]->(end)
SET moved = properties
