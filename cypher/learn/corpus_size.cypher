// How many sentences are stored, and how many of them are in retired documents. Both come from Neo4j's counters.
CALL () {
  MATCH (s:PrdualSentence)
  RETURN count(s) AS stored
}
CALL () {
  MATCH (d:PrdualRetired)
  RETURN sum(COUNT { (d)<-[:IN_DOCUMENT]-(:PrdualSentence) }) AS retired
}
RETURN stored, retired
