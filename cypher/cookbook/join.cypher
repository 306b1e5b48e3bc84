// Chains of two facts, where the object of one in $first is the subject of one in $second.
MATCH (:PrdualRelation {name: $first})<-[:OF_RELATION]-(a:PrdualTuple {accepted: true})
MATCH (a)-[:OBJECT]->(shared:PrdualEntity)
MATCH (shared)<-[:SUBJECT]-(b:PrdualTuple {accepted: true})-[:OF_RELATION]->(:PrdualRelation {name: $second})
RETURN a.x AS x, a.y AS via, b.y AS y, a.score * b.score AS score
ORDER BY score DESC, x, via, y
