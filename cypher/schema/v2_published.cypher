// Marks the relations that have published edges, which each ranking then keeps current.
MATCH (r:PrdualRelation)
WHERE EXISTS { (r)-[:PRDUAL_PUBLISHED]->(:PrdualEntity) }
SET r.published = true
