// Every document must have all its sentences, or be a copy of one that has.
MATCH (d:PrdualDocument)
WHERE NOT d:PrdualRetired AND CASE
  WHEN d.key IS NULL THEN COUNT { (d)-[:COPY_OF]->(shown:PrdualDocument) WHERE NOT shown:PrdualRetired } <> 1
  ELSE COUNT { (d)<-[:IN_DOCUMENT]-(:PrdualSentence) } <> d.sentences OR COUNT { (:PrdualDocument {key: d.key}) } <> 1
END
RETURN count(d) AS broken, min(d.id) AS example
