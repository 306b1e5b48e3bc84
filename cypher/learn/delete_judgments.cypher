// Removes the seeds, verdicts and skips that the user changed or took back.
UNWIND $ids AS id
MATCH (j) WHERE elementId(j) = id
DETACH DELETE j
