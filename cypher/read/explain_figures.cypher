// What the ranking in force found out about itself, such as the weights that it fitted.
MATCH (g:PrdualGraph {key: $graph})
RETURN g.figures AS figures
