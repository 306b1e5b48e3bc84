// What is stored under each identity, to tell new, changed and unchanged documents apart.
UNWIND $identities AS identity
MATCH (d:PrdualDocument {identity: identity})
USING INDEX d:PrdualDocument(identity)
RETURN collect(identity) AS identities, collect(d.stamp) AS stamps
