// Stores documents whose text is already there. They get no sentences, so they never count as further evidence.
UNWIND $rows AS row
MATCH (shown:PrdualDocument {key: row[0]})
USING INDEX shown:PrdualDocument(key)
CREATE (:Document:PrdualDocument {
  identity: row[1], stamp: row[2], source: row[3], id: row[4], file: row[5], url: row[6], name: row[7],
  metadata: row[8], pages: row[9], title: shown.title, text: shown.text
})-[:COPY_OF]->(shown)
