// Makes the scratch scores the ranking. What the user said outweighs what the passes found.
// Rounding hides the order in which the sums were taken.
MATCH (r:PrdualRelation {name: $name})
MATCH (t:PrdualTuple {graph: $graph})
WITH r, t, EXISTS { (t)-[:OF_RELATION]->(:PrdualRelation) } AS shown,
     CASE t.belief WHEN 1 THEN 1.0 WHEN -1 THEN 0.0 ELSE round(coalesce(t.next_score, 0.0), $digits) END AS score
SET t.score = score,
    t.accepted = t.belief = 1 OR (t.belief = 0 AND score >= $cut),
    t.origin = t.next_origin,
    t.precision = round(coalesce(t.next_precision, 0.0), $fine_digits),
    t.recall = round(coalesce(t.next_recall, 0.0), $fine_digits)
FOREACH (_ IN CASE WHEN shown THEN [] ELSE [1] END | SET t:Tuple:PrdualTuple CREATE (t)-[:OF_RELATION]->(r))
// Browser can colour a node only by its labels.
FOREACH (_ IN CASE WHEN t.accepted OR t:PrdualRejected THEN [] ELSE [1] END | SET t:PrdualRejected)
FOREACH (_ IN CASE WHEN t.accepted AND t:PrdualRejected THEN [1] ELSE [] END | REMOVE t:PrdualRejected)
RETURN count(t) AS count
