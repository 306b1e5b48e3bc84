// Some documents with their sentences.
MATCH path = (:PrdualSentence)-[:IN_DOCUMENT]->(:PrdualDocument)
RETURN path LIMIT 4
