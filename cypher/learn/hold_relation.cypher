// Takes the relation's lock until the transaction ends, and changes nothing.
MATCH (r:PrdualRelation {name: $name})
SET r.held = true
REMOVE r.held
