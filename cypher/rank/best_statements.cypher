// Each tuple with the features of its best statement, and the best soft label among its other sentences.
MATCH (t:PrdualTuple {graph: $graph})
CALL (t) {
  MATCH (t)-[stated:STATED_IN]->(s:PrdualSentence)
  WITH stated, s ORDER BY stated.label DESC, s.lot, stated.x_start, stated.y_start
  WITH collect(stated) AS statements, collect(s) AS sentences
  RETURN statements[0] AS best,
         [at IN range(1, size(statements) - 1) WHERE sentences[at] <> sentences[0] | statements[at].label][0] AS second
}
WITH t, best, CASE WHEN second > $least THEN second ELSE $least END AS second
WHERE best IS NOT NULL
RETURN collect([t.key, t.x, t.y, t.x_key, t.y_key, t.belief, t.next_origin = 'judged', second, best.features]) AS tuples
