// For each query, how many sentences match. With $all, none is hidden and no document needs a visit.
UNWIND $queries AS query
CALL (query) {
  CALL db.index.fulltext.queryNodes('prdual_sentences', query) YIELD node AS s
  WHERE $all OR EXISTS { (s)-[:IN_DOCUMENT]->(d:PrdualDocument) WHERE d.serial > $after AND NOT d:PrdualRetired }
  RETURN count(*) AS hits
}
RETURN collect(query) AS queries, collect(hits) AS counts
