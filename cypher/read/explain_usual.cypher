// The signs of some of a relation's facts, which show what is usual for a fact.
MATCH (:PrdualRelation {name: $name})<-[:OF_RELATION]-(t:PrdualTuple)
WHERE t.accepted AND t.signs IS NOT NULL
WITH t ORDER BY t.key LIMIT $limit
RETURN collect(t.signs) AS signs
