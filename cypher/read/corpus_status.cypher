// How many documents there are, and each relation with the figures of its graph in force.
CALL () {
  MATCH (d:PrdualDocument)
  RETURN count(d) AS stored
}
CALL () {
  MATCH (d:PrdualRetired)
  RETURN count(d) AS retired
}
CALL () {
  MATCH (r:PrdualRelation)
  OPTIONAL MATCH (g:PrdualGraph {key: r.graph})
  WITH r, g ORDER BY r.name
  RETURN collect({
    name: r.name, slots: r.slots, method: r.method, learned: g.learned,
    facts: coalesce(g.facts, 0), tuples: coalesce(g.tuples, 0), patterns: coalesce(g.patterns, 0),
    seeds: COUNT { (r)<-[:OF_RELATION]-(j:PrdualJudgment) WHERE j.origin = 'seed' },
    judgments: COUNT { (r)<-[:OF_RELATION]-(j:PrdualJudgment) WHERE j.origin = 'judged' },
    added: COUNT {
      MATCH (d:PrdualDocument) USING INDEX d:PrdualDocument(serial) WHERE d.serial > g.learned AND NOT d:PrdualRetired
    }
  }) AS relations
}
RETURN stored - retired AS documents, relations
