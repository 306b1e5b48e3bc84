// Marks a graph as ahead of its ranking. Its statements in retired documents become WAS_STATED_IN, which ranking
// passes do not follow and readers do, and their tuples are marked for a recount.
MATCH (g:PrdualGraph {key: $graph})
SET g.updating = true
WITH g
MATCH (d:PrdualRetired)<-[:IN_DOCUMENT]-(s:PrdualSentence)<-[stated:STATED_IN]-(t:PrdualTuple)
USING SCAN d:PrdualRetired
WHERE t.graph = $graph
CREATE (t)-[former:WAS_STATED_IN]->(s)
SET former = properties(stated), t.stale = true
DELETE stated
