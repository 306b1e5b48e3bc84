// Adds sentences to a long text, and moves it to $next_key: its real key, once these are the last.
MATCH (d:PrdualDocument {key: $key})
SET d.key = $next_key
WITH d
UNWIND $sentences AS s
CREATE (:Sentence:PrdualSentence {
  position: s[0], lot: s[1], start: s[2], end: s[3], name: left(s[4], 27), text: s[4], terms: s[5] + $mark
})-[:IN_DOCUMENT]->(d)
