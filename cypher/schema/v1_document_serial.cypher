// Finds the texts that came after a given ingest.
CREATE INDEX prdual_document_serial IF NOT EXISTS FOR (d:PrdualDocument) ON (d.serial)
