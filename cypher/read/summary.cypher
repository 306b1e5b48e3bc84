// What the ranking in force said about itself.
MATCH (g:PrdualGraph {key: $graph})
RETURN g.figures AS figures, g.notices AS notices
