// What a tuple's neighbours say of it, by the first scores and the user's word.
// `next_beaten` is how far the best tuple of its subject leads it, and `next_company` the belief in other tuples with
// its object. `spread` is the number of objects for each likely tuple. In a symmetric relation both names play both parts.
MATCH (t:PrdualTuple {graph: $graph})
WITH t, CASE t.belief WHEN 1 THEN 1.0 WHEN -1 THEN 0.0 ELSE t.next_score END AS belief
UNWIND [0, 1] AS side
WITH $symmetric OR side = $subject AS isSubject, $symmetric OR side <> $subject AS isObject,
     [t.x_key, t.y_key][side] AS name, collect([t, belief]) AS tuples, max(belief) AS best, sum(belief) AS total
UNWIND tuples AS item
WITH item[0] AS t, item[1] AS belief,
     avg(CASE WHEN isSubject THEN best - item[1] END) AS beaten,
     avg(CASE WHEN isObject THEN log(1 + total - item[1]) END) AS company,
     avg(CASE WHEN isObject THEN item[1] * best / (total + 1e-12) END) AS objects
CALL (t, beaten, company) {
  SET t.next_beaten = beaten, t.next_company = company
} IN CONCURRENT TRANSACTIONS
RETURN round(sum(objects) / (sum(belief) + 1e-12), 5) AS spread
