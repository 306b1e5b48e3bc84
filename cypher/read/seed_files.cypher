// Every relation, with the seed file that `extract` named it after.
MATCH (r:PrdualRelation)
RETURN r.name AS name, r.seed_file AS file
