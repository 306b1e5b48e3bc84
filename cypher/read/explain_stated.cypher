// The published tuples that these sentences state, with where their names stand.
UNWIND $wanted AS wanted
MATCH (d:PrdualDocument {key: wanted[0]})<-[:IN_DOCUMENT]-(s:PrdualSentence)<-[stated:STATED_IN]-(t:PrdualTuple)
WHERE s.position IN wanted[1] AND t.graph = $graph AND t.score IS NOT NULL
RETURN collect([elementId(t), d.key, stated.x_start, stated.x_end, stated.y_start, stated.y_end]) AS statements
