// Every node, the user's too.
MATCH (n) // any node
RETURN id(n) AS id, labels(n) AS labels, properties(n) AS properties
