// Deletes the plain edges that a relation published. The edges marked PRDUAL_PUBLISHED lead to their subjects.
MATCH (:PrdualRelation {name: $name})-[mark:PRDUAL_PUBLISHED]->(x)
CALL (x) { MATCH (x)-[edge {prdual: $name}]->() DELETE edge }
DELETE mark
