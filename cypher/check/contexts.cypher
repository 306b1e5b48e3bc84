// Every tuple must have one context for each pattern of its statements, with their number as its count.
MATCH (g:PrdualGraph)-[:GRAPH_OF]->(:PrdualRelation)
WHERE g.updating IS NULL
MATCH (t:PrdualTuple {graph: g.key})
WITH t, COLLECT {
  MATCH (t)-[stated:STATED_IN]->(:PrdualSentence)
  UNWIND stated.patterns AS key
  WITH key, count(*) AS count
  RETURN [key, count] ORDER BY key
} AS stated, COLLECT {
  MATCH (t)-[:IN_CONTEXT]->(c:PrdualContext)-[:OF_PATTERN]->(p:PrdualPattern)
  WHERE p.graph = t.graph
  RETURN [p.key, c.count] ORDER BY p.key
} AS counted
WHERE stated <> counted
RETURN count(t) AS broken, min(t.name) AS example
