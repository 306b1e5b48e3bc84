"""Times the parser against spaCy's own components, counts the parses that differ, and times the encoder.

OPENBLAS_NUM_THREADS=1 python benchmarks/parsing.py DOCUMENTS [PIPELINE] [SENTENCES]
"""

import random
import sys
from itertools import islice
from time import process_time

import spacy

from prdual.candidates.context import SENTENCES_PER_TASK, TEXTS_PER_TASK
from prdual.files import read_documents
from prdual.model.documents import Document
from prdual.nlp.encoder import encode, encoder
from prdual.nlp.parse import Parse
from prdual.nlp.pipeline import SPACY_BATCH, load, parse_all
from prdual.nlp.sentences import sentence_spans

DOCUMENTS = 3000


def sample(path, size):
    documents = islice((found for found in read_documents([path]) if isinstance(found, Document)), DOCUMENTS)
    texts = {" ".join(each.text[start:end].split()) for each in documents for start, end in sentence_spans(each.text)}
    return random.Random(0).sample(sorted(texts), min(size, len(texts)))


def by_spacy(nlp, texts):
    docs = [nlp.make_doc(text) for text in texts]
    for token in (token for doc in docs for token in doc):
        token.is_sent_start = token.i == 0
    return [Parse.of(doc) for doc in nlp.pipe(docs, batch_size=SPACY_BATCH)]


def timed(work, texts, per_task):
    start = process_time()
    results = [result for at in range(0, len(texts), per_task) for result in work(texts[at : at + per_task])]
    return results, process_time() - start


def main(path, model="en_core_web_sm", size=3000):
    texts = sample(path, int(size))
    # A copy of its own, so that neither side finds the tokenizer's cache filled by the other.
    nlp = spacy.load(load(model).path, enable=load(model).pipe_names)
    theirs, slow = timed(lambda task: by_spacy(nlp, task), texts, SENTENCES_PER_TASK)
    ours, quick = timed(lambda task: parse_all(model, task, None).values(), texts, SENTENCES_PER_TASK)
    tokens = sum(len(parse.words) for parse in theirs)
    print(f"Tokens a CPU second: spaCy {tokens / slow:,.0f}, prdual {tokens / quick:,.0f}")
    print(f"Parses that differ: {sum(a != b for a, b in zip(ours, theirs, strict=True))} of {len(texts):,}")
    names = sorted({parse.slice(start, end) for parse in ours for start, end, _ in parse.entities})
    encoder()
    _, seconds = timed(lambda task: encode(None, task), names, TEXTS_PER_TASK)
    print(f"Names encoded a CPU second: {len(names) / seconds:,.0f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
