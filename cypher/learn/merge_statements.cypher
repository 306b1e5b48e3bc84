// Ties the tuples of a stored graph to new sentences. It merges, since a killed run may have come this far.
UNWIND $rows AS row
MATCH (t) WHERE elementId(t) = row[0]
MATCH (s) WHERE elementId(s) = row[1]
MERGE (t)-[stated:STATED_IN {x_start: row[2].x_start, y_start: row[2].y_start}]->(s)
SET stated = row[2], t.stale = true
