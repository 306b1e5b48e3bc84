// As merge_edges, for corrected facts and for rows with further cells, which `prdual_row` tells apart.
// A corrected name need not be in any tuple, and so may be a new entity.
MATCH (r:PrdualRelation {name: $name, published: true})
UNWIND $facts AS fact
MERGE (x:PrdualEntity {key: fact.keys[0]}) ON CREATE SET x:Entity:PrdualEntity, x.name = fact.names[0]
MERGE (y:PrdualEntity {key: fact.keys[1]}) ON CREATE SET y:Entity:PrdualEntity, y.name = fact.names[1]
WITH r, x, y, fact, head([
  (x)-[edge {prdual: $name}]->(y) WHERE coalesce(edge.prdual_row, []) = coalesce(fact.properties.prdual_row, []) | edge
]) AS old
SET old += fact.properties, old.prdual_edition = r.edition
FOREACH (_ IN CASE WHEN old IS NULL THEN [1] ELSE [] END |
  CREATE (x)-[new:$($type)]->(y) SET new = fact.properties, new.prdual = $name, new.prdual_edition = r.edition
)
MERGE (r)-[:PRDUAL_PUBLISHED {prdual: $name}]->(x)
