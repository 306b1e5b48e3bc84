// A relation's edition is odd while a ranking is being published, and rises with each one.
MATCH (r:PrdualRelation {name: $name})
SET r.edition = r.edition + CASE r.edition % 2 WHEN $parity THEN 2 ELSE 1 END
