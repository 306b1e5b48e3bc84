// Which of these texts already have their sentences stored, and under which identities.
UNWIND $keys AS key
MATCH (d:PrdualDocument {key: key})
USING INDEX d:PrdualDocument(key)
RETURN collect(key) AS keys, collect(d.identity) AS identities
