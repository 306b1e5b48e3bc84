// Adds copies of nodes, and gives each one's old and new id.
UNWIND $rows AS row
CREATE (n:$(row.labels)) // any node
SET n = row.properties
RETURN collect([row.id, id(n)]) AS ids
