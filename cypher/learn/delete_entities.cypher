// Of these entities, deletes those in no tuple, with the edges that prdual published. A user's own edge keeps one.
UNWIND $ids AS id
MATCH (e) WHERE elementId(e) = id AND NOT EXISTS { (e)<-[:SUBJECT|OBJECT]-(:PrdualTuple) }
CALL (e) { MATCH (e)-[edge]-(:PrdualEntity|PrdualRelation) WHERE edge.prdual IS NOT NULL DELETE edge }
WITH e WHERE NOT EXISTS { (e)--() } // any node
DELETE e
