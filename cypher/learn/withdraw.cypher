// Takes the public labels from a relation's tuples and patterns, but for those of $graph.
MATCH (:PrdualRelation {name: $name})<-[tie:OF_RELATION]-(n:PrdualTuple|PrdualPattern)
WHERE n.graph <> $graph
REMOVE n:Tuple:Pattern
DELETE tie
