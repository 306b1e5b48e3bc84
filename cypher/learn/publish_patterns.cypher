// Makes the scratch scores of a graph's patterns public. A pattern's support is the number of tuples that it matches.
MATCH (r:PrdualRelation {name: $name})
MATCH (p:PrdualPattern {graph: $graph})
WITH r, p, EXISTS { (p)-[:OF_RELATION]->(:PrdualRelation) } AS shown
SET p.score = round(coalesce(p.next_score, 0.0), $fine_digits),
    p.precision = round(coalesce(p.next_precision, 0.0), $fine_digits),
    p.recall = round(coalesce(p.next_recall, 0.0), $fine_digits),
    p.support = COUNT { (p)<-[:OF_PATTERN]-(:PrdualContext) },
    p.verdict = CASE p.belief WHEN 1 THEN true WHEN -1 THEN false END
FOREACH (_ IN CASE WHEN shown THEN [] ELSE [1] END | SET p:Pattern:PrdualPattern CREATE (p)-[:OF_RELATION]->(r))
RETURN count(p) AS count
