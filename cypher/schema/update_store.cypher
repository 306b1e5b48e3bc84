// Records how far an ingest has come, or where the project folder is.
MATCH (s:PrdualStore)
SET s += $properties
