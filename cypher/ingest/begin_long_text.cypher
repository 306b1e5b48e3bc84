// Starts a text that has too many sentences for one transaction. It counts as retired until a document claims it.
CREATE (:Document:PrdualDocument:PrdualRetired {
  key: $key, title: $title, text: $text, terms: $terms, spans: $spans, sentences: size($spans) / 2, serial: $serial
})
