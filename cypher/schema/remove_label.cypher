// Takes a public label from prdual's nodes.
MATCH (n:$('Prdual' + $label))
CALL (n) { REMOVE n:$($label) } IN TRANSACTIONS OF $batch ROWS
