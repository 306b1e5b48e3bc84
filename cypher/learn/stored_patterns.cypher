// A graph's patterns as its method wrote them, to apply to new text.
MATCH (p:PrdualPattern {graph: $graph})
WITH p ORDER BY p.key
RETURN collect([coalesce(p.whole_key, p.key), p.name, p.kind, p.view, [name IN $weights | p[name]]]) AS patterns
