// How many texts from before this ingest are about to go.
MATCH (d:PrdualRetired)
WHERE d.serial < $serial
RETURN count(d) AS retired
