from hypothesis import given
from hypothesis import strategies as st

from prdual.model.corpus import Hit
from prdual.ranking.classic.queries import learn_queries, lucene, phrases_in, retrieving
from prdual.ranking.classic.retrieval import by_weight, in_turn

OTHERS = ["It is the end of May.", "The venture needs capital.", "She is in the city.", "Rain fell."] * 20
sentences = st.lists(st.sampled_from(["a", "b", "c", "C++", "1999", '"', "AND", "é"]), max_size=6).map(" ".join)


def test_the_best_query_tells_useful_sentences_apart_and_names_no_seed():
    useful = [([f"{x} is the capital of {y}."] * 2, {x, y}) for x, y in [("paris", "france"), ("rome", "italy")]]
    queries = learn_queries(useful, OTHERS, longest=3, most=5)
    assert not retrieving(OTHERS, list(queries)[:1]).nnz
    assert not any("paris" in query for query in queries)


@given(st.lists(st.lists(sentences, min_size=1, max_size=2), max_size=4), st.lists(sentences, max_size=4))
def test_queries_are_plain_phrases_that_retrieve_a_useful_sentence(useful, others):
    queries = list(learn_queries([(texts, set()) for texts in useful], others, longest=3, most=8))
    for query in queries:
        assert all(word.isalpha() and word.isascii() for phrase in phrases_in(query) for word in phrase.split())
        assert lucene(query).count(" AND ") == len(phrases_in(query)) - 1 <= 1
        assert retrieving([text for texts in useful for text in texts], [query]).nnz


def test_results_come_in_turn_or_by_weight():
    a, b, c, d = (Hit("document", position, position) for position in range(4))
    assert in_turn([[a, b, c], [d, c]], [1, 2]) == [a, d, b, c]
    assert by_weight([[a, b, c], [d, c]], [1, 2]) == [c, d, a, b]
