// Waits until the indexes of a migration are built, so that no statement is planned without them.
CALL db.awaitIndexes($seconds)
