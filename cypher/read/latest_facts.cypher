// The facts that only the last ingest's documents state. After a first ingest there are none.
MATCH (d:PrdualDocument) WHERE d.serial <= $serial
WITH min(d.serial) AS first, max(d.serial) AS last
WHERE first < last
MATCH (:PrdualRelation {name: $name})<-[:OF_RELATION]-(t:PrdualTuple {accepted: true})
WHERE COLLECT {
  MATCH (t)-[:STATED_IN]->(:PrdualSentence)-[:IN_DOCUMENT]->(d:PrdualDocument) RETURN min(d.serial)
} = [last]
RETURN t.key AS key
