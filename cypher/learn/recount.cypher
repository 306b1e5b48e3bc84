// Derives the contexts and support of these tuples from their statements.
// A tuple with no statement left moves to $bin: ranking no longer sees it, while readers do until the next ranking.
UNWIND $ids AS id
MATCH (t) WHERE elementId(t) = id
CALL (t) { MATCH (t)-[:IN_CONTEXT]->(c:PrdualContext) DETACH DELETE c }
CALL (t) {
  MATCH (t)-[stated:STATED_IN]->(:PrdualSentence)
  UNWIND stated.patterns AS key
  WITH key, count(*) AS count
  MATCH (p:PrdualPattern {graph: $graph, key: key})
  USING INDEX p:PrdualPattern(graph, key)
  CREATE (t)-[:IN_CONTEXT]->(:Context:PrdualContext {count: count, name: toString(count)})-[:OF_PATTERN]->(p)
}
WITH t, COUNT { MATCH (t)-[:STATED_IN]->(s:PrdualSentence) RETURN DISTINCT s.text } AS support
SET t.support = support, t.graph = CASE support WHEN 0 THEN $bin ELSE $graph END
REMOVE t.stale, t.next_score, t.next_precision, t.next_recall
