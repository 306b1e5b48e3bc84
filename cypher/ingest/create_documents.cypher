// Stores documents whose text is new, with their sentences. Rows are lists, which cost less to send than maps.
// $mark is a word that only this ingest's sentences have, so that the index can be asked for them alone.
UNWIND $rows AS row
CREATE (d:Document:PrdualDocument {
  key: row[0], identity: row[1], stamp: row[2], source: row[3], id: row[4], file: row[5], url: row[6], name: row[7],
  metadata: row[8], pages: row[9], title: row[10], text: row[11], terms: row[12], spans: row[13],
  sentences: size(row[14]), serial: $serial
})
WITH d, row[14] AS sentences
UNWIND sentences AS s
CREATE (:Sentence:PrdualSentence {
  position: s[0], lot: s[1], start: s[2], end: s[3], name: left(s[4], 27), text: s[4], terms: s[5] + $mark
})-[:IN_DOCUMENT]->(d)
