// One row with its best pattern, and two sentences with their documents. The Table view has all its sentences.
MATCH (t:PrdualTuple {x: $x, y: $y})-[:OF_RELATION]->(:PrdualRelation {name: $name})
WITH t, COLLECT {
  MATCH path = (t)-[:IN_CONTEXT]->(:PrdualContext)-[:OF_PATTERN]->(p:PrdualPattern) RETURN path ORDER BY p.kind, p.score DESC LIMIT 1
}[0] AS pattern
RETURN t.name AS fact, t.accepted AS accepted, t.score AS score,
  COLLECT { MATCH (t)-[:STATED_IN]->(s:PrdualSentence) RETURN DISTINCT s.text } AS sentences, pattern, COLLECT {
  MATCH path = (t)-[stated:STATED_IN]->(s:PrdualSentence)-[:IN_DOCUMENT]->(:PrdualDocument)
  RETURN path ORDER BY last(nodes(pattern)).key IN stated.patterns DESC, size(s.text) LIMIT 2
} AS evidence
