// QuestP, the sum in rule P2, for several quantities at once: each tuple adds up the values of its patterns.
//     Σ_p v(p), over the contexts (t, p)
// $values has a list of $width numbers for each pattern's key.
MATCH (t:PrdualTuple {graph: $graph})-[:IN_CONTEXT]->(:PrdualContext)-[:OF_PATTERN]->(p:PrdualPattern)
WITH t, collect($values[p.key]) AS rows
RETURN collect(t.key) AS keys,
       collect([at IN range(0, $width - 1) | reduce(sum = 0.0, row IN rows | sum + row[at])]) AS sums
