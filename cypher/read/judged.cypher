// The pairs of a relation that have one of these origins: seed, judged or skipped.
MATCH (j:PrdualJudgment {relation: $name})
WHERE j.origin IN $origins
RETURN elementId(j) AS id, j.x AS x, j.y AS y, j.verdict AS verdict
