// The further cells of each statement of a graph's tuples.
MATCH (t:PrdualTuple {graph: $graph})-[stated:STATED_IN]->(s:PrdualSentence)
WITH t, stated ORDER BY s.text, stated.x_start, stated.y_start
RETURN t.key AS key, collect([
  stated.cell_slots, stated.cell_texts, stated.cell_starts, stated.cell_ends, stated.cell_scores
]) AS statements
