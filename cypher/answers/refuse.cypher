// Keeps an answer that could not be taken, with the reason, until the user has seen it.
MATCH (a:PrdualAnswer {id: $id})
SET a.refusal = $refusal
