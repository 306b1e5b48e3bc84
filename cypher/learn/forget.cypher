// Drops a relation and its judgments. Its graphs are then nobody's, and are swept up afterwards.
MATCH (r:PrdualRelation {name: $name})
CALL () { MATCH (j:PrdualJudgment {relation: $name}) DETACH DELETE j }
DETACH DELETE r
