// Stores seeds, verdicts or skips as the user spelled them. A skip has no verdict.
MATCH (r:PrdualRelation {name: $name})
UNWIND $rows AS row
CREATE (:Judgment:PrdualJudgment {
  relation: $name, x: row.x, y: row.y, verdict: row.verdict, origin: row.origin, name: row.x + ' → ' + row.y,
  further: row.further, of_pair: row.of_pair
})-[:OF_RELATION]->(r)
