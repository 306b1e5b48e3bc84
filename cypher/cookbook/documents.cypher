// Every document, with the one that stands for it if it is a copy.
MATCH (d:PrdualDocument)
WHERE NOT d:PrdualRetired
OPTIONAL MATCH (d)-[:COPY_OF]->(shown:PrdualDocument)
RETURN d.id AS id, d.source AS source, d.title AS title, coalesce(shown, d).sentences AS sentences,
       shown.source + ': ' + shown.id AS copy_of
ORDER BY source, id
