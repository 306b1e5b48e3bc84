// What the reader was asked about a tuple's best statement, and what it said.
MATCH (t:PrdualTuple)-[stated:STATED_IN]->(s:PrdualSentence) WHERE elementId(t) = $id
RETURN stated.questions AS questions, stated.answers AS answers
ORDER BY stated.label DESC, s.lot, stated.x_start, stated.y_start
LIMIT 1
