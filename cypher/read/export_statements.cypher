// Where these tuples are stated, in a few sentences each.
UNWIND $ids AS id
MATCH (t) WHERE elementId(t) = id
CALL (t) {
  MATCH (t)-[stated:STATED_IN]->(s)-[:IN_DOCUMENT]->(d) WHERE d.serial <= $serial
  RETURN stated, s, d ORDER BY s.lot, d.key, s.position, stated.x_start, stated.y_start LIMIT $most
}
RETURN collect([id, d.key, s.position, s.lot, stated.x_start, stated.y_start]) AS statements
