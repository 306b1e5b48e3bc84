// Stores an answer until a writer takes it. It touches no other node, so it never waits for one that is at work.
MERGE (a:PrdualAnswer {id: $id})
ON CREATE SET a.relation = $name, a.given = $given, a.changes = $changes
