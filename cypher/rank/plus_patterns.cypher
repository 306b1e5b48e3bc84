// Orders the patterns for people: precise ones that find much first, and a wording before a dependency path.
MATCH (p:PrdualPattern {graph: $graph})
WITH p, p.next_start AS precision, COUNT { (p)<-[:OF_PATTERN]-() } * p.next_start AS found
SET p.next_precision = precision,
    p.next_score = CASE WHEN p.belief = -1 THEN 0.0
                        ELSE precision * found / (found + 2) * CASE p.view WHEN 'syntax' THEN 0.7 ELSE 1.0 END END
