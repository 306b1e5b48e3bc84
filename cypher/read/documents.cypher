// The documents whose title, id or source holds a text, newest first. Copies have no serial, and come last.
MATCH (d:PrdualDocument)
WHERE NOT d:PrdualRetired AND ($text = '' OR any(name IN [d.title, d.id, d.source] WHERE toLower(name) CONTAINS $text))
WITH d ORDER BY coalesce(d.serial, 0) DESC, d.source, d.id LIMIT $limit
RETURN d.id AS id, d.source AS source, d.title AS title, d.metadata AS metadata, d.sentences AS sentences
