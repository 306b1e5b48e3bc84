// Marks the graphs whose learned state is that of version 1. They stay readable, and are learned again before use.
MATCH (g:PrdualGraph)
SET g.outdated = true
