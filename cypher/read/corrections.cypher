// A relation's corrections alone, which every listing of facts asks for, and whether it keeps plain edges.
MATCH (r:PrdualRelation {name: $name})
RETURN r.corrections AS corrections, coalesce(r.published, false) AS published
