// For each query, the documents whose title matches.
UNWIND $queries AS query
CALL (query) {
  CALL db.index.fulltext.queryNodes('prdual_titles', query) YIELD node AS d
  WHERE $all OR (d.serial > $after AND NOT d:PrdualRetired)
  RETURN collect(d.key) AS documents
}
RETURN query, documents
