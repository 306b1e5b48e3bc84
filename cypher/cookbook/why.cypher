// Why the pair $x, $y is in $relation: its sentences, each with the patterns that matched.
MATCH (:PrdualRelation {name: $relation})<-[:OF_RELATION]-(t:PrdualTuple {x: $x, y: $y})
MATCH (t)-[stated:STATED_IN]->(s:PrdualSentence)-[:IN_DOCUMENT]->(d:PrdualDocument)
RETURN t.score AS score, s.text AS sentence, d.id AS document, COLLECT {
  MATCH (t)-[:IN_CONTEXT]->(:PrdualContext)-[:OF_PATTERN]->(p:PrdualPattern)
  WHERE p.key IN stated.patterns
  RETURN p.name ORDER BY p.score DESC, p.name
} AS patterns
ORDER BY document, s.start
