// How much there is to copy.
CALL () { MATCH (n) RETURN count(n) AS nodes } // any node
CALL () { MATCH ()-[e]->() RETURN count(e) AS edges } // any node
RETURN nodes, edges
