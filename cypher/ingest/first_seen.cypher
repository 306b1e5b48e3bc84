// Which of these documents brought their text in this ingest.
UNWIND $identities AS identity
MATCH (d:PrdualDocument {identity: identity})
USING INDEX d:PrdualDocument(identity)
WHERE d.serial = $serial
RETURN collect(identity) AS identities
