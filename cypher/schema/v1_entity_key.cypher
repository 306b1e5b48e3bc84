// Relations share one entity for each key.
CREATE CONSTRAINT prdual_entity_key IF NOT EXISTS FOR (e:PrdualEntity) REQUIRE e.key IS UNIQUE
