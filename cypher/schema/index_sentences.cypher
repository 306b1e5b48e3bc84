// The search engine. Python has already folded the terms, and stop words stay because "capital of" needs them.
CREATE FULLTEXT INDEX prdual_sentences IF NOT EXISTS FOR (s:PrdualSentence) ON EACH [s.terms]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-no-stop-words', `fulltext.eventually_consistent`: false}}
