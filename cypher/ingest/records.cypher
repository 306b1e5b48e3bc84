// What tells an edited record from another one.
UNWIND $identities AS identity
MATCH (d:PrdualDocument {identity: identity})
USING INDEX d:PrdualDocument(identity)
RETURN identity, d.title + ' ' + d.text AS text, [d.url, d.metadata] AS details
