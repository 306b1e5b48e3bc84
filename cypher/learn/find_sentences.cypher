// The sentences that start at given offsets. The offsets are the keys of a map, since searching a list
// for each sentence would be quadratic in a long document.
UNWIND $documents AS wanted
MATCH (d:PrdualDocument {key: wanted.key})<-[:IN_DOCUMENT]-(s:PrdualSentence)
WHERE wanted.starts[toString(s.start)]
RETURN d.key AS document, collect([s.start, elementId(s), s.text]) AS sentences
