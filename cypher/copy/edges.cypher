// Every edge, the user's too.
MATCH (a)-[e]->(b) // any node
RETURN id(a) AS start, id(b) AS end, type(e) AS type, properties(e) AS properties
