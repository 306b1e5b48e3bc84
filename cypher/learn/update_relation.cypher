// Sets properties of a relation that no ranking depends on.
MATCH (r:PrdualRelation {name: $name})
SET r += $properties
