// Which of these texts already have their sentences stored.
UNWIND $keys AS key
MATCH (d:PrdualDocument {key: key})
USING INDEX d:PrdualDocument(key)
RETURN collect(key) AS keys
