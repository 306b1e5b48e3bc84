// What the last passes left on a graph's tuples, published or not, best first.
MATCH (t:PrdualTuple {graph: $graph})
WITH t, round(coalesce(t.next_score, 0.0), $digits) AS score
ORDER BY score DESC, t.x_key, t.y_key
RETURN collect([t.key, t.x, t.y, score, t.belief, t.x_aliases, t.y_aliases, t.spelled]) AS tuples
