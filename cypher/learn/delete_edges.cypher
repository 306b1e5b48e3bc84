// Deletes the plain edges that a relation published before this edition. PRDUAL_PUBLISHED leads to their subjects.
// An entity that only a corrected fact named goes with its edge.
MATCH (r:PrdualRelation {name: $name})-[mark:PRDUAL_PUBLISHED]->(x:PrdualEntity)
CALL (r, x) {
  MATCH (x)-[edge {prdual: $name}]->(y:PrdualEntity)
  WHERE coalesce(edge.prdual_edition, 0) < r.edition
  DELETE edge
  RETURN collect(y) AS objects
}
CALL (mark, x) {
  WITH mark, x WHERE NOT EXISTS { (x)-[{prdual: $name}]->(:PrdualEntity) }
  DELETE mark
}
UNWIND [x] + objects AS entity
WITH DISTINCT entity WHERE NOT EXISTS { (entity)--() } // any node
DELETE entity
