// What evidence says of its documents.
UNWIND $keys AS key
MATCH (d:PrdualDocument {key: key})
RETURN collect([key, d.id, d.source, d.title, d.url, d.pages, d.metadata]) AS documents
