// Snowball's tuple confidence: Conf(t) = 1 − Π (1 − Conf(p) · Match(statement, p)), over the tuple's statements.
// Each statement counts with its best pattern. Its similarity to its nth pattern is stored as `match_n`.
MATCH (t:PrdualTuple {graph: $graph})
CALL (t) {
  MATCH (t)-[:IN_CONTEXT]->(:PrdualContext)-[:OF_PATTERN]->(p:PrdualPattern)
  WHERE p.kind = 'extraction'
  RETURN collect(p) AS patterns
}
CALL (t, patterns) {
  MATCH (t)-[stated:STATED_IN]->(:PrdualSentence)
  UNWIND range(0, size(stated.patterns) - 1) AS n
  WITH stated, n, head([p IN patterns WHERE p.key = stated.patterns[n]]) AS p
  WITH stated, coalesce(max(p.next_score * stated['match_' + n]), 0.0) AS sure
  RETURN reduce(doubt = 1.0, each IN collect(sure) | doubt * (1 - each)) AS doubt
}
SET t.next_score = 1 - doubt, t.next_precision = 1 - doubt
