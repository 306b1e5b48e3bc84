// Changes nothing, but holds the node's write lock until the transaction ends.
// REMOVE alone would take no lock in a database that has never had a property of that name.
MATCH (l:PrdualLock)
SET l.held = true
REMOVE l.held
RETURN count(l) AS locks
