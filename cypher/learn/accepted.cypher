// A relation's facts, best first, to tell which are new and which are gone.
MATCH (:PrdualRelation {name: $name})<-[:OF_RELATION]-(t:PrdualTuple)
WHERE t.accepted
WITH t ORDER BY t.score DESC, t.x_key, t.y_key
RETURN collect([t.key, t.x, t.y]) AS facts
