// The graphs of a relation, one for each method that was learned.
MATCH (:PrdualRelation {name: $name})<-[:GRAPH_OF]-(g:PrdualGraph)
RETURN properties(g) AS graph ORDER BY g.method
