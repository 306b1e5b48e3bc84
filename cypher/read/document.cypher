// A stretch of one document's text.
MATCH (d:PrdualDocument {identity: $identity})
RETURN d.id AS id, d.source AS source, d.title AS title, d.url AS url, d.metadata AS metadata,
       substring(d.text, $start, $length) AS text, $start AS start, size(d.text) AS length
