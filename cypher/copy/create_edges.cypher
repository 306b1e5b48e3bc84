// Adds copies of edges between nodes that were copied.
UNWIND $rows AS row
MATCH (a) WHERE id(a) = row.start // any node
MATCH (b) WHERE id(b) = row.end // any node
CREATE (a)-[e:$(row.type)]->(b)
SET e = row.properties
