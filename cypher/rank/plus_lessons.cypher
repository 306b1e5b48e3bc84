// What the verdicts teach beyond the first score. A pattern whose judged tuples were right more often than their scores
// said passes that on to its other tuples, as one step of a logistic regression over patterns would.
MATCH (judged:PrdualTuple {graph: $graph})
WHERE judged.next_origin = 'judged'
MATCH (judged)-[:IN_CONTEXT]->()-[:OF_PATTERN]->(p)
WHERE p.kind = 'extraction'
WITH p, sum((judged.belief + 1) / 2 - judged.next_score) / (sum(judged.next_score * (1 - judged.next_score)) + 1) AS surprise
WITH p, surprise / log(2 + COUNT { (p)<-[:OF_PATTERN]-() } + p.beyond) AS lesson
MATCH (p)<-[:OF_PATTERN]-()<-[:IN_CONTEXT]-(t)
WHERE t.next_origin <> 'judged'
WITH t, sum(lesson) AS lessons
SET t.next_lessons = lessons / sqrt(1 + COUNT { (t)-[:IN_CONTEXT]->() } / 3.0)
