// QuestP, the sum in rule P1, for several quantities at once: each pattern adds up the values of its tuples.
//     Σ_t v(t), over the contexts (t, p)
// $values has a list of $width numbers for each tuple's key.
MATCH (p:PrdualPattern {graph: $graph})<-[:OF_PATTERN]-(:PrdualContext)<-[:IN_CONTEXT]-(t:PrdualTuple)
WHERE p.kind = 'extraction'
WITH p, collect($values[t.key]) AS rows
RETURN collect(p.key) AS keys,
       collect([at IN range(0, $width - 1) | reduce(sum = 0.0, row IN rows | sum + row[at])]) AS sums
