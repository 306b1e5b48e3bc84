// Writes a relation's facts as plain edges between entities.
MATCH (r:PrdualRelation {name: $name})<-[:OF_RELATION]-(t:PrdualTuple)
WHERE t.accepted
WITH r, t, head([(t)-[:SUBJECT]->(x) | x]) AS x, head([(t)-[:OBJECT]->(y) | y]) AS y
CREATE (x)-[:$($type) {score: t.score, origin: t.origin, support: t.support, prdual: $name}]->(y)
WITH r, x, count(*) AS edges
CREATE (r)-[:PRDUAL_PUBLISHED {prdual: $name}]->(x)
RETURN sum(edges) AS edges
