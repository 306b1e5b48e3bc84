// Deletes a batch of the sentences of retired documents.
MATCH (d:PrdualRetired)
WITH d LIMIT $batch
MATCH (d)<-[:IN_DOCUMENT]-(s:PrdualSentence)
WITH s LIMIT $batch
DETACH DELETE s
RETURN count(*) AS deleted
