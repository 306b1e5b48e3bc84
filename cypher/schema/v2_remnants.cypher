// Version 1 did not record deletions, so the files of a database that was used may hold deleted text.
MATCH (s:PrdualStore)
WHERE s.serial > 0
SET s.remnants = true
