// Gives a public label back to prdual's nodes. Of tuples and patterns, only the published ones have it.
MATCH (n:$('Prdual' + $label))
WHERE NOT n:PrdualTuple|PrdualPattern OR EXISTS { (n)-[:OF_RELATION]->(:PrdualRelation) }
CALL (n) { SET n:$($label) } IN TRANSACTIONS OF $batch ROWS
