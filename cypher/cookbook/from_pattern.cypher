// The facts of $relation that $pattern matches, first those that have the fewest other patterns.
MATCH (:PrdualRelation {name: $relation})<-[:OF_RELATION]-(p:PrdualPattern {name: $pattern})
MATCH (p)<-[:OF_PATTERN]-(c:PrdualContext)<-[:IN_CONTEXT]-(t:PrdualTuple {accepted: true})
RETURN t.x AS x, t.y AS y, t.score AS score, c.count AS count,
       COUNT { (t)-[:IN_CONTEXT]->(:PrdualContext) } - 1 AS other_patterns
ORDER BY other_patterns, score DESC, x, y
