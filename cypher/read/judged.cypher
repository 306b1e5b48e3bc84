// The rows of a relation that have one of these origins: seed, judged or skipped.
MATCH (j:PrdualJudgment {relation: $name})
WHERE j.origin IN $origins
RETURN elementId(j) AS id, [j.x, j.y] + coalesce(j.further, []) AS cells, j.verdict AS verdict
