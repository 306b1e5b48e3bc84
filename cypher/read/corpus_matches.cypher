// The sentences that match a query, with their documents, in an order that depends on their content alone.
CALL db.index.fulltext.queryNodes('prdual_sentences', $query) YIELD node AS s
MATCH (s)-[:IN_DOCUMENT]->(d:PrdualDocument)
WHERE NOT d:PrdualRetired
WITH s, d ORDER BY s.lot, d.key, s.position LIMIT $limit
RETURN s.text AS sentence, d.id AS document, d.title AS title, d.url AS url, d.source AS source,
       s.start AS start, s.end AS end
