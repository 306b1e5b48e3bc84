"""What the five methods of the paper share: a hard type filter, keyword queries, and reading by those queries."""
