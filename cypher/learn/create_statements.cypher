// Ties the tuples of a draft to the sentences that state them.
UNWIND $rows AS row
MATCH (t) WHERE elementId(t) = row[0]
MATCH (s) WHERE elementId(s) = row[1]
CREATE (t)-[stated:STATED_IN]->(s) SET stated = row[2]
