// Every seed and verdict must belong to one relation.
MATCH (j:PrdualJudgment)
WHERE COUNT { (j)-[:OF_RELATION]->(:PrdualRelation) } <> 1
RETURN count(j) AS broken, min(j.x + ', ' + j.y) AS example
