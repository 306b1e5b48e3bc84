// Stores which patterns the user approved or banned, as JSON: it outlives the patterns themselves.
MATCH (r:PrdualRelation {name: $name})
SET r.pattern_verdicts = $verdicts
