// Creates a relation or changes its settings. The old seeds make way for those that are added next.
MERGE (r:PrdualRelation {name: $name})
ON CREATE SET r:Relation, r.edition = 1
SET r += $settings
WITH r
MATCH (seed:PrdualJudgment {relation: $name, origin: 'seed'})
DETACH DELETE seed
