// The best facts of one relation, with the patterns behind them and a sentence for each.
MATCH (t:Tuple {accepted: true})-[:OF_RELATION]->(:Relation {name: $name})
WITH t ORDER BY t.origin = 'extracted' DESC, t.score DESC LIMIT 8
RETURN
  COLLECT { MATCH path = (t)-[:IN_CONTEXT]->()-[:OF_PATTERN]->(p) RETURN path ORDER BY p.score DESC LIMIT 2 } AS patterns,
  COLLECT { MATCH path = (t)-[:STATED_IN]->()-[:IN_DOCUMENT]->() RETURN path LIMIT 1 } AS evidence
