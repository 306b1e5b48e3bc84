// The facts of every relation that the document with the id $document states.
MATCH (d:PrdualDocument {id: $document})
USING SCAN d:PrdualDocument
MATCH (d)-[:COPY_OF*0..1]->(:PrdualDocument)<-[:IN_DOCUMENT]-(s:PrdualSentence)
MATCH (s)<-[:STATED_IN]-(t:PrdualTuple {accepted: true})-[:OF_RELATION]->(r:PrdualRelation)
RETURN DISTINCT r.name AS relation, t.x AS x, t.y AS y, t.score AS score, s.text AS sentence, d.source AS source
ORDER BY relation, score DESC, x, y
