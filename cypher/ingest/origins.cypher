// The files and sources that documents came from.
MATCH (d:PrdualDocument)
RETURN collect(DISTINCT d.file) AS files, collect(DISTINCT d.source) AS sources
