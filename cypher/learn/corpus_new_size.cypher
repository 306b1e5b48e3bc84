// How many sentences came after an ingest, and in which ingests.
MATCH (d:PrdualDocument)
USING INDEX d:PrdualDocument(serial)
WHERE d.serial > $after AND NOT d:PrdualRetired
RETURN sum(d.sentences) AS sentences, collect(DISTINCT d.serial) AS serials
