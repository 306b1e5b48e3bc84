// Cuts a graph's ties to retired documents, and leaves its bin to be swept up.
MERGE (bin:PrdualGraph {key: $bin})
WITH bin
MATCH (d:PrdualRetired)<-[:IN_DOCUMENT]-(:PrdualSentence)<-[stated:WAS_STATED_IN]-(t:PrdualTuple)
USING SCAN d:PrdualRetired
WHERE t.graph = $graph
DELETE stated
