// The statements that make the indexes again, but for those that come with a constraint or with a new database.
SHOW INDEXES YIELD name, type, state, owningConstraint, createStatement
WHERE type <> 'LOOKUP' AND owningConstraint IS NULL
RETURN name, state = 'ONLINE' AS online, createStatement AS statement
