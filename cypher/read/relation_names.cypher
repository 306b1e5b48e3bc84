// The name of every relation.
MATCH (r:PrdualRelation)
RETURN r.name AS name ORDER BY name
