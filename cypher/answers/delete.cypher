// Drops an answer that a writer has taken.
MATCH (a:PrdualAnswer {id: $id})
DETACH DELETE a
