// The indexes that migrations make. The user's own may have failed, or take hours to build.
SHOW RANGE INDEXES YIELD name
WHERE name STARTS WITH 'prdual_'
RETURN name
