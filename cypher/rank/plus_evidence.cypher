// A tuple's evidence is the sum of its patterns' weights, without what it gave them itself.
// Its sentences lend it the best of their stored weights.
MATCH (t:PrdualTuple {graph: $graph})
CALL (t) {
  WITH t, CASE WHEN t.next_for > 0 THEN 1 WHEN t.belief = -1 THEN 2 ELSE 0 END AS own
  CALL (t, own) {
    MATCH (t)-[:IN_CONTEXT]->()-[:OF_PATTERN]->(p)
    RETURN sum(p.next_weights[own]) AS evidence, max(p.next_approved) AS approved, count(p.next_weights) AS patterns
  }
  CALL (t) {
    MATCH (t)-[s:STATED_IN]->()
    RETURN [max(s.meaning), max(s.slot_meaning), max(s.nearness), max(s.main), max(s.plain), max(s.current)] AS stated
  }
  WITH t, evidence, approved, patterns, stated, log(evidence + $floor) AS vouched
  WITH *, CASE WHEN t.name_fit < 0 THEN -t.name_fit ELSE 0.0 END
          * CASE WHEN vouched < -1 THEN -1.0 WHEN vouched > 2 THEN 2.0 ELSE vouched END AS excuse
  SET t.next_patterns = patterns,
      t.next_strength = (evidence + $floor) * t.weight,
      t.next_signs = [vouched, CASE WHEN approved THEN 1.0 ELSE 0.0 END, log(t.support), t.label_fit, t.name_fit,
                      excuse, t.fame_fit, t.subject_fame, t.object_fame, t.listed] + stated
} IN CONCURRENT TRANSACTIONS
