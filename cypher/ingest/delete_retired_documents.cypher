// Deletes a batch of the retired documents that have no sentences left.
MATCH (d:PrdualRetired)
WITH d LIMIT $batch
WITH d WHERE NOT EXISTS { (d)<-[:IN_DOCUMENT]-(:PrdualSentence) }
DETACH DELETE d
RETURN count(*) AS deleted
