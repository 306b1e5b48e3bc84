// Finds a relation's judgments without a walk past all its tuples, which hang from it by the same type of edge.
CREATE INDEX prdual_judgment_relation IF NOT EXISTS FOR (j:PrdualJudgment) ON (j.relation)
