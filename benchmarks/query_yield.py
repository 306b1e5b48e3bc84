"""How many true facts a method's best queries reach for the sentences that they retrieve. No extractor takes part."""

from collections import defaultdict

from prdual.nlp.folding import ANY_YEAR, name_key, words
from prdual.ranking.classic.queries import phrases_in
from prdual.ranking.classic.retrieval import in_turn
from prdual.retrieval.search import query_of

QUERIES = 10
DEPTHS = (500, 5_000)
LONGEST_NAME = 8


def query_yield(corpus, queries, pairs, symmetric):
    """Takes results from the best queries in turn. `found` has the facts and the sentences, for each depth."""
    queries = queries[:QUERIES]
    asked = [" AND ".join(query_of(p.replace("<year>", ANY_YEAR)) for p in phrases_in(query)) for query in queries]
    hits = in_turn(corpus.search(asked), ())[: max(DEPTHS)]
    stated = facts_in(corpus, hits, pairs, symmetric)
    return {"queries": queries, "found": [[len(set().union(*stated[:n])), len(stated[:n])] for n in DEPTHS]}


def facts_in(corpus, hits, pairs, symmetric):
    """For each sentence, the pairs whose object it names, where it or its document's title names the subject."""
    subjects, objects = defaultdict(set), defaultdict(set)
    for number, pair in enumerate(pairs):
        for index, names in ((subjects, pair.x), (objects, pair.y)):
            for name in names:
                index[name_key(name)].add(number)
    titles = {p.key: name_key(p.title) for p in corpus.passages({hit.document: [hit.position] for hit in hits})}
    found = []
    for hit, text in zip(hits, corpus.texts(hits), strict=True):
        own = stretches(text)
        titled = own | {titles[hit.document]}
        facts = named(subjects, titled) & named(objects, own)
        found.append(facts | named(subjects, own) & named(objects, titled) if symmetric else facts)
    return found


def stretches(text):
    plain = words(text)
    return {" ".join(plain[at : at + size]) for at in range(len(plain)) for size in range(1, LONGEST_NAME + 1)}


def named(index, names):
    return {number for name in names if name in index for number in index[name]}
