// The two best extracted facts, each with its best pattern and a sentence. Raise the first LIMIT for more.
MATCH (t:PrdualTuple {accepted: true})-[:OF_RELATION]->(:PrdualRelation {name: $name})
WITH t ORDER BY t.origin = 'extracted' DESC, t.score DESC, t.key LIMIT 2
WITH t, COLLECT {
  MATCH path = (t)-[:IN_CONTEXT]->(:PrdualContext)-[:OF_PATTERN]->(p:PrdualPattern) RETURN path ORDER BY p.kind, p.score DESC LIMIT 1
}[0] AS pattern
RETURN t.name AS fact, t.score AS score, pattern, COLLECT {
  MATCH path = (t)-[stated:STATED_IN]->(s:PrdualSentence)
  RETURN path ORDER BY last(nodes(pattern)).key IN stated.patterns DESC, size(s.text) LIMIT 1
} AS evidence
