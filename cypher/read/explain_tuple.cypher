// What one published tuple's score is made of: its signs, and its patterns with their counts and weights.
MATCH (t) WHERE elementId(t) = $id
RETURN t.signs AS signs, t.presumed IS NOT NULL AS presumed, COLLECT {
  MATCH (t)-[:IN_CONTEXT]->(c)-[:OF_PATTERN]->(p) WHERE p.score IS NOT NULL
  RETURN [elementId(p), p.name, p.kind, c.count, p.precision, p.weights,
          coalesce(p.verdict, p.view = 'hint'), coalesce(NOT p.verdict, false)] ORDER BY p.key
} AS patterns
