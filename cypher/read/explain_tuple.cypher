// One published tuple's patterns, with their counts and the user's verdicts.
MATCH (t:PrdualTuple) WHERE elementId(t) = $id
RETURN COLLECT {
  MATCH (t)-[:IN_CONTEXT]->(c:PrdualContext)-[:OF_PATTERN]->(p:PrdualPattern) WHERE p.score IS NOT NULL
  RETURN [elementId(p), p.name, p.kind, c.count, p.precision,
          coalesce(p.verdict, p.view = 'hint'), coalesce(NOT p.verdict, false)] ORDER BY p.key
} AS patterns
