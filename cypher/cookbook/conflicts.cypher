// The subjects that have more than one accepted object in $relation, best object first.
MATCH (:PrdualRelation {name: $relation})<-[:OF_RELATION]-(t:PrdualTuple {accepted: true})
MATCH (t)-[:SUBJECT]->(subject:PrdualEntity)
WITH subject, t ORDER BY t.score DESC, t.y
WITH subject, min(t.x) AS x, collect(t.y) AS objects, collect(t.score) AS scores
WHERE size(objects) > 1
RETURN x, objects, scores
ORDER BY x
