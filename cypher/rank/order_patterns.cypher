// Orders the patterns for people: precise ones that find much first, and a whole wording before one with a gap or a
// dependency path. A search pattern must find more, since a chance word is precise in a few sentences.
MATCH (p:PrdualPattern {graph: $graph})
WITH p, p.next_precision AS precision, COUNT { (p)<-[:OF_PATTERN]-(:PrdualContext) } * p.next_precision AS found,
     CASE p.kind WHEN 'search' THEN 10 ELSE 2 END AS few,
     CASE WHEN p.view = 'syntax' THEN 0.7 WHEN p.name CONTAINS '…' THEN 0.8 ELSE 1.0 END AS readable
SET p.next_score = CASE WHEN p.belief = -1 THEN 0.0 ELSE precision * found / (found + few) * readable END
