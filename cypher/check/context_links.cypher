// Every context must join one tuple and one pattern.
MATCH (c:PrdualContext)
WHERE COUNT { (c)<-[:IN_CONTEXT]-(:PrdualTuple) } <> 1 OR COUNT { (c)-[:OF_PATTERN]->(:PrdualPattern) } <> 1
RETURN count(c) AS broken, min(coalesce(head([(c)--(n:PrdualTuple|PrdualPattern) | n.name]), c.name)) AS example
