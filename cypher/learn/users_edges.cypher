// The edges that users put on the tuples and patterns of a relation's other graphs, where $graph has the same node.
// An edge is prdual's only if it has the type and the far end that prdual would give it.
MATCH (:PrdualRelation {name: $name})<-[:GRAPH_OF]-(g:PrdualGraph)
WHERE g.key <> $graph
WITH g.key AS other
CALL (other) {
  MATCH (old:PrdualTuple {graph: other})-[edge]-(far) // any node
  WHERE NOT (edge:STATED_IN|WAS_STATED_IN AND far:PrdualSentence OR edge:IN_CONTEXT AND far:PrdualContext
          OR edge:SUBJECT|OBJECT AND far:PrdualEntity OR edge:OF_RELATION AND far:PrdualRelation)
  CALL (old) {
    MATCH (new:PrdualTuple {graph: $graph, key: old.key}) USING INDEX new:PrdualTuple(graph, key) RETURN new
  }
  RETURN edge, old, new
  UNION
  MATCH (old:PrdualPattern {graph: other})-[edge]-(far) // any node
  WHERE NOT (edge:OF_PATTERN AND far:PrdualContext OR edge:OF_RELATION AND far:PrdualRelation)
  CALL (old) {
    MATCH (new:PrdualPattern {graph: $graph, key: old.key}) USING INDEX new:PrdualPattern(graph, key) RETURN new
  }
  RETURN edge, old, new
}
WITH edge, max(CASE old WHEN startNode(edge) THEN elementId(new) END) AS start,
     max(CASE old WHEN endNode(edge) THEN elementId(new) END) AS end
RETURN collect([
  elementId(edge), coalesce(start, elementId(startNode(edge))), coalesce(end, elementId(endNode(edge)))
]) AS moves
