// What the database records about itself: the schema's version, and how far the last ingest came.
MATCH (s:PrdualStore)
RETURN properties(s) AS store
