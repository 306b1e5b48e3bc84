// Changes nothing, but holds the node's write lock until the transaction ends.
MATCH (l:PrdualLock)
REMOVE l.held
RETURN count(l) AS locks
