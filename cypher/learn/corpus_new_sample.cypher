// The sentences whose lot lies in a range, among those that came after an ingest.
MATCH (d:PrdualDocument)<-[:IN_DOCUMENT]-(s:PrdualSentence)
USING INDEX d:PrdualDocument(serial)
WHERE d.serial > $after AND NOT d:PrdualRetired AND $low <= s.lot < $high
RETURN collect(d.key) AS documents, collect(s.position) AS positions, collect(s.lot) AS lots
