// The key and name of each of a relation's published patterns.
MATCH (:PrdualRelation {name: $name})<-[:OF_RELATION]-(p:PrdualPattern)
RETURN collect([coalesce(p.whole_key, p.key), p.name]) AS patterns
