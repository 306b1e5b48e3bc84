// Puts together all that speaks for or against each tuple, in the order of `SIGNS` in ranking/dual_plus/weights.py,
// and returns it so that the weights can be fitted to the seeds. Rounding hides the order that sums were taken in.
MATCH (t:PrdualTuple {graph: $graph})
CALL (t) {
  WITH t, CASE WHEN $second
               THEN [$sharing * t.next_company, t.next_lessons,
                     log(t.next_patterns * t.next_precision ^ $power + $floor)]
               ELSE [0.0, 0.0, 0.0] END AS learned
  WITH t, [sign IN t.next_signs[..$stored] + [t.next_reverse, t.next_x_share, t.next_y_share] + learned
           | round(coalesce(sign, 0.0), 5)] AS signs
  SET t.next_signs = signs
  RETURN t.key AS key, signs,
         CASE WHEN t.next_origin = 'judged' THEN 2 * t.belief ELSE toInteger(t.next_for) END AS belief
} IN CONCURRENT TRANSACTIONS
RETURN collect(key) AS keys, collect(signs) AS signs, collect(belief) AS beliefs
