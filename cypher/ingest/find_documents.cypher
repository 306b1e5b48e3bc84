// The documents with any of these ids, files or sources.
MATCH (d:PrdualDocument)
WHERE NOT d:PrdualRetired AND (d.id IN $ids OR d.file IN $files OR d.source IN $sources)
RETURN d.identity AS identity, d.source AS source, d.id AS id, d.file AS file, left(d.stamp, 32) AS key
