// What changes with each relation's listing. A relation that is forgotten and learned again has another graph.
MATCH (r:PrdualRelation)
WHERE r.graph IS NOT NULL
RETURN r.name AS name, [r.graph, coalesce(r.edition, 0) / 2, r.corrections] AS edition
