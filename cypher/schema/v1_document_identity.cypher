// A source and an id name one document.
CREATE CONSTRAINT prdual_document_identity IF NOT EXISTS FOR (d:PrdualDocument) REQUIRE d.identity IS UNIQUE
