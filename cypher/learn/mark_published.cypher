// From now on, each ranking of the relation also writes its facts as plain edges.
MATCH (r:PrdualRelation {name: $name})
SET r.published = true
