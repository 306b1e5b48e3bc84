"""The Cypher statements that prdual runs, one to a file."""
