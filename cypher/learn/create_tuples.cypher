// Adds tuples to a graph, with their entities. All relations share those, so an entity keeps the first name it got.
UNWIND $entities AS entity
MERGE (e:PrdualEntity {key: entity[0]})
ON CREATE SET e:Entity:PrdualEntity, e.name = entity[1]
WITH collect(e) AS entities
UNWIND $rows AS row
WITH row, entities[row.x] AS x, entities[row.y] AS y
CREATE (x)<-[:SUBJECT]-(t:PrdualTuple)-[:OBJECT]->(y)
SET t = row.properties
RETURN collect([t.key, elementId(t)]) AS ids
