// The labels that have a constraint.
SHOW CONSTRAINTS YIELD entityType, labelsOrTypes
WHERE entityType = 'NODE'
RETURN collect(labelsOrTypes[0]) AS labels
