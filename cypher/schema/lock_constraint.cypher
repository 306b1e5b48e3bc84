// There is one lock, however many commands start at once.
CREATE CONSTRAINT prdual_lock IF NOT EXISTS FOR (l:PrdualLock) REQUIRE l.name IS UNIQUE
