// Finds the documents that are about a name.
CREATE FULLTEXT INDEX prdual_titles IF NOT EXISTS FOR (d:PrdualDocument) ON EACH [d.terms]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-no-stop-words', `fulltext.eventually_consistent`: false}}
