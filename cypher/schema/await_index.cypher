// Waits until an index is built.
CALL db.awaitIndex($name, $seconds)
