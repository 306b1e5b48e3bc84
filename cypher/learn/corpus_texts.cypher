// The text of some sentences. Each row of $wanted is a document's key and positions in it.
UNWIND $wanted AS row
WITH row[0] AS key, row[1] AS positions
MATCH (d:PrdualDocument {key: key})<-[:IN_DOCUMENT]-(s:PrdualSentence)
USING INDEX d:PrdualDocument(key)
WHERE s.position IN positions
RETURN collect(key) AS documents, collect(s.position) AS positions, collect(s.text) AS texts
