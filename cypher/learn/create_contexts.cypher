// Adds the contexts of a draft: for each tuple, its patterns with their counts.
UNWIND $rows AS row
MATCH (t) WHERE elementId(t) = row[0]
MATCH (p) WHERE elementId(p) = row[1]
CREATE (t)-[:IN_CONTEXT]->(:Context:PrdualContext {count: row[2], name: toString(row[2])})-[:OF_PATTERN]->(p)
