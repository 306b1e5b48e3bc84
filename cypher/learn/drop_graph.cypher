// Unties a graph from its relation.
MATCH (:PrdualRelation {name: $name})<-[tie:GRAPH_OF]-(:PrdualGraph {key: $graph})
DELETE tie
