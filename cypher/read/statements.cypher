// The statements of these tuples, but for those in documents that the ranking has not seen.
UNWIND $ids AS id
MATCH (t:PrdualTuple)-[stated:STATED_IN|WAS_STATED_IN]->(s:PrdualSentence)-[:IN_DOCUMENT]->(d:PrdualDocument)
WHERE elementId(t) = id AND d.serial <= $serial
RETURN collect([
  id, s.text, s.start, stated.x_start, stated.x_end, stated.y_start, stated.y_end, stated.patterns, d.key,
  stated.cell_slots, stated.cell_texts, stated.cell_starts, stated.cell_ends, stated.cell_scores
]) AS statements
