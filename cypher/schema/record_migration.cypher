// Records that the schema has reached $version.
MERGE (s:PrdualStore)
SET s.name = 'prdual', s.version = $version,
    s.migrations = coalesce(s.migrations, []) + ($version + ': ' + $title + ' (' + toString(date()) + ')')
