// Writes a relation's facts as plain edges between entities, if it is published, and stamps them with its edition.
// An edge that is there already stays, with whatever the user has put on it.
MATCH (r:PrdualRelation {name: $name, published: true})<-[:OF_RELATION]-(t:PrdualTuple)
WHERE t.accepted AND NOT t.key IN $withheld
WITH r, t, head([(t)-[:SUBJECT]->(x:PrdualEntity) | x]) AS x, head([(t)-[:OBJECT]->(y:PrdualEntity) | y]) AS y
WITH r, x, y, head([(x)-[edge {prdual: $name}]->(y) WHERE edge.prdual_row IS NULL | edge]) AS old,
     t {.score, .origin, .support, prdual: $name, prdual_edition: r.edition,
        .x_number, .x_currency, .x_unit, .x_date, .y_number, .y_currency, .y_unit, .y_date} AS properties
SET old += properties
FOREACH (_ IN CASE WHEN old IS NULL THEN [1] ELSE [] END | CREATE (x)-[new:$($type)]->(y) SET new = properties)
WITH r, x, count(*) AS edges
MERGE (r)-[:PRDUAL_PUBLISHED {prdual: $name}]->(x)
RETURN sum(edges) AS edges
