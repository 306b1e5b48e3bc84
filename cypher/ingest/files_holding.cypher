// The files of the documents that have these texts, copies included.
UNWIND $keys AS key
MATCH (shown:PrdualDocument {key: key})
USING INDEX shown:PrdualDocument(key)
UNWIND [shown.file] + [(shown)<-[:COPY_OF]-(copy:PrdualDocument) | copy.file] AS file
RETURN collect(DISTINCT file) AS files
