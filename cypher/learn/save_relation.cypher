// Creates a relation or changes its settings.
MERGE (r:PrdualRelation {name: $name})
ON CREATE SET r:Relation:PrdualRelation, r.edition = 1
SET r += $settings
