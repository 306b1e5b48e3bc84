// Stores the user's corrections, as JSON: they outlive the tuples that they speak of.
MATCH (r:PrdualRelation {name: $name})
SET r.corrections = $corrections
