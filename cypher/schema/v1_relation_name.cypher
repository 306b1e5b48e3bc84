// A name belongs to one relation.
CREATE CONSTRAINT prdual_relation_name IF NOT EXISTS FOR (r:PrdualRelation) REQUIRE r.name IS UNIQUE
