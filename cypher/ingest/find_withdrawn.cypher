// The documents whose address is a key of $ids, and whose id is its value. A null $source stands for every source.
MATCH (d:PrdualDocument)
WHERE NOT d:PrdualRetired AND d.url IS NOT NULL AND $ids[d.url] = d.id AND d.source = coalesce($source, d.source)
RETURN d.identity AS identity
