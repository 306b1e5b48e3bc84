// Every tuple must have a subject, an object, and as many distinct sentences as its support says.
MATCH (g:PrdualGraph)-[:GRAPH_OF]->(:PrdualRelation)
WHERE g.updating IS NULL
MATCH (t:PrdualTuple {graph: g.key})
WHERE COUNT { (t)-[:SUBJECT]->(:PrdualEntity) } <> 1 OR COUNT { (t)-[:OBJECT]->(:PrdualEntity) } <> 1
   OR NOT EXISTS { (t)-[:STATED_IN]->(:PrdualSentence) }
   OR COUNT { MATCH (t)-[:STATED_IN]->(s:PrdualSentence) RETURN DISTINCT s.text } <> t.support
RETURN count(t) AS broken, min(t.name) AS example
