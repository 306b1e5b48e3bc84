// Some documents with their sentences.
MATCH path = (:PrdualSentence)-[:IN_DOCUMENT]->(:Document)
RETURN path LIMIT 50
