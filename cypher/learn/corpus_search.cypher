// For each query, the sentences that match. The index only filters: its scores and its order depend on history.
UNWIND $queries AS query
CALL (query) {
  CALL db.index.fulltext.queryNodes('prdual_sentences', query) YIELD node AS s
  MATCH (s)-[:IN_DOCUMENT]->(d:PrdualDocument)
  WHERE $all OR (d.serial > $after AND NOT d:PrdualRetired)
  RETURN collect(d.key) AS documents, collect(s.position) AS positions, collect(s.lot) AS lots
}
RETURN query, documents, positions, lots
