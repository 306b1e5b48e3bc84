// The sentences whose lot lies in a range.
MATCH (s:PrdualSentence)
WHERE $low <= s.lot < $high
CALL (s) {
  MATCH (s)-[:IN_DOCUMENT]->(d:PrdualDocument)
  WHERE NOT d:PrdualRetired
  RETURN d
}
RETURN collect(d.key) AS documents, collect(s.position) AS positions, collect(s.lot) AS lots
