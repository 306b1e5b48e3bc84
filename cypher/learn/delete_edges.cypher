// Deletes the plain edges that a relation published before this edition. PRDUAL_PUBLISHED leads to their subjects.
MATCH (r:PrdualRelation {name: $name})-[mark:PRDUAL_PUBLISHED]->(x:PrdualEntity)
CALL (r, x) {
  MATCH (x)-[edge {prdual: $name}]->(:PrdualEntity)
  WHERE coalesce(edge.prdual_edition, 0) < r.edition
  DELETE edge
}
WITH mark, x WHERE NOT EXISTS { (x)-[{prdual: $name}]->(:PrdualEntity) }
DELETE mark
