// The answers that no writer has taken yet, and those that were refused, oldest first.
MATCH (a:PrdualAnswer)
WITH properties(a) AS a
WHERE a.id IS NOT NULL
RETURN a.id AS id, a.relation AS relation, a.changes AS changes, a.refusal AS refusal ORDER BY a.given, a.id
