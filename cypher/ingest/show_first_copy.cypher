// Of the copies of a text, the first by source and id is shown, whatever the order of arrival. The two nodes swap
// what they say about their origin, so that sentences and the facts on them stay where they are.
UNWIND $keys AS key
MATCH (shown:PrdualDocument {key: key})
USING INDEX shown:PrdualDocument(key)
CALL (shown) {
  MATCH (shown)<-[:COPY_OF]-(copy:PrdualDocument)
  RETURN copy ORDER BY copy.source, copy.id LIMIT 1
}
WITH shown, copy WHERE shown.identity IS NULL OR [copy.source, copy.id] < [shown.source, shown.id]
WITH shown, copy,
     shown {.identity, .stamp, .source, .id, .file, .url, .name, .metadata, .pages} AS old,
     copy {.identity, .stamp, .source, .id, .file, .url, .name, .metadata, .pages} AS new
REMOVE copy.identity, shown:PrdualRetired
SET shown += new
SET copy += old
WITH copy, old WHERE old.identity IS NULL
DETACH DELETE copy
