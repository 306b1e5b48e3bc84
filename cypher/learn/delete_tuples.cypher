// Deletes tuples with their contexts, and returns their entities.
UNWIND $ids AS id
MATCH (t) WHERE elementId(t) = id
WITH t, [(t)-[:IN_CONTEXT]->(c:PrdualContext) | c] AS contexts,
     [(t)-[:SUBJECT|OBJECT]->(e:PrdualEntity) | elementId(e)] AS entities
FOREACH (c IN contexts | DETACH DELETE c)
DETACH DELETE t
WITH entities
UNWIND entities AS entity
RETURN collect(DISTINCT entity) AS entities
