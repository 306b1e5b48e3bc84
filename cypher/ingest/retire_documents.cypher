// A copy is deleted at once. A document with sentences is only retired, since facts may still rest on it.
UNWIND $identities AS identity
MATCH (d:PrdualDocument {identity: identity})
USING INDEX d:PrdualDocument(identity)
WITH d, d.key AS key
CALL (d, key) {
  WITH * WHERE key IS NOT NULL
  SET d:PrdualRetired
  REMOVE d.identity
}
CALL (d, key) {
  WITH * WHERE key IS NULL
  DETACH DELETE d
}
RETURN collect(key) AS keys
