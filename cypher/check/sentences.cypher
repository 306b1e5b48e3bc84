// Every sentence must lie in one document, and be as long as its offsets say.
MATCH (s:PrdualSentence)
WHERE COUNT { (s)-[:IN_DOCUMENT]->(:PrdualDocument) } <> 1 OR coalesce(size(s.text) <> s.end - s.start, true)
RETURN count(s) AS broken, min(s.name) AS example
