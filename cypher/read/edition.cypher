// What identifies the ranking in force, with what its readers need to know.
MATCH (r:PrdualRelation {name: $name})
OPTIONAL MATCH (r)<-[:GRAPH_OF]-(g:PrdualGraph) WHERE g.key = r.graph
RETURN coalesce(r.edition, 1) AS number, r.slots AS slots, r.symmetric AS symmetric,
       g.key AS graph, g.method AS method, g.serial AS serial, g.cut AS cut
