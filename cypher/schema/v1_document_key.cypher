// Finds the document that holds the sentences of a text.
CREATE INDEX prdual_document_key IF NOT EXISTS FOR (d:PrdualDocument) ON (d.key)
