// One step of P1 from the seeds, with a leak, gives each extraction pattern its weight:
//     √( max(s − ½, 0) / (n + leak) · (s + ½) / (s + ½ + a) )
// s counts its seeds, n its tuples by type weight, and a those that count against it. An approved pattern or a hint
// gains $approved seeds. The weight is also given with one seed and with one rejection left out, to score those fairly.
MATCH (p:PrdualPattern {graph: $graph})
WHERE p.kind = 'extraction'
CALL (p) {
  CALL (p) {
    MATCH (p)<-[:OF_PATTERN]-()<-[:IN_CONTEXT]-(t)
    RETURN sum(t.next_for) AS seeds, sum(t.weight) AS seen, sum(t.next_against) AS against
  }
  WITH p, seen + p.beyond + $leak AS n, against + p.against_beyond AS a, seeds,
       p.belief = 1 OR (p.belief = 0 AND p.view = 'hint') AS approved
  WITH p, n, a, approved, seeds, seeds + CASE WHEN approved THEN $approved ELSE 0 END AS s
  SET p.next_seeds = seeds, p.next_approved = approved,
      p.next_weights = [counts IN [[s, a], [s - 1, a], [s, a - $rejected]] |
        CASE WHEN p.belief = -1 OR counts[0] <= 0.5 THEN 0.0
             ELSE sqrt((counts[0] - 0.5) / n * (counts[0] + 0.5) / (counts[0] + 0.5 + abs(counts[1]))) END]
} IN CONCURRENT TRANSACTIONS OF 50 ROWS
