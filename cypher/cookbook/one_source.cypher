// The facts of $relation that rest on a single source, and would go with it.
MATCH (:PrdualRelation {name: $relation})<-[:OF_RELATION]-(t:PrdualTuple {accepted: true})
MATCH (t)-[:STATED_IN]->(:PrdualSentence)-[:IN_DOCUMENT]->(:PrdualDocument)<-[:COPY_OF*0..1]-(d:PrdualDocument)
WITH t, collect(DISTINCT d.source) AS sources
WHERE size(sources) = 1
RETURN sources[0] AS source, t.x AS x, t.y AS y, t.score AS score
ORDER BY source, score DESC, x, y
