// Documents with the bounds of their sentences, in the order of $keys.
UNWIND $keys AS key
MATCH (d:PrdualDocument {key: key})
USING INDEX d:PrdualDocument(key)
RETURN key, d.title AS title, d.text AS text, d.spans AS spans
