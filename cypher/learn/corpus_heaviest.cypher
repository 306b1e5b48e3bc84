// The sentences with the highest summed weight of the queries that match them, each with the places of those queries.
// Rounding hides the order that sums were taken in. They come in order, $page to a row.
UNWIND range(0, size($queries) - 1) AS place
CALL db.index.fulltext.queryNodes('prdual_sentences', $queries[place]) YIELD node AS s
WHERE $all OR EXISTS { (s)-[:IN_DOCUMENT]->(d:PrdualDocument) WHERE d.serial > $after AND NOT d:PrdualRetired }
WITH s, round(sum($weights[place]), 6) AS weight, collect(place) AS places
WITH s, weight, places, s.lot AS lot
ORDER BY weight DESC, lot
LIMIT $limit
MATCH (s)-[:IN_DOCUMENT]->(d:PrdualDocument)
WITH collect(d.key) AS documents, collect(s.position) AS positions, collect(lot) AS lots,
     collect(weight) AS weights, collect(places) AS places
UNWIND range(0, size(lots) - 1, $page) AS at
RETURN documents[at..at + $page] AS documents, positions[at..at + $page] AS positions, lots[at..at + $page] AS lots,
       weights[at..at + $page] AS weights, places[at..at + $page] AS places
