// The node that writers take turns on.
MERGE (:PrdualLock {name: 'writers'})
