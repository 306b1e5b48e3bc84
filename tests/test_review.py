from hypothesis import given
from hypothesis import strategies as st

from prdual.model.results import Fact
from prdual.review import choose_questions, shortlist


def tuples(subjects, scores):
    return [
        Fact(x, f"y{n}", score, False, 0, 0, "extracted")
        for n, (x, score) in enumerate(zip(subjects, scores, strict=True))
    ]


@given(st.lists(st.floats(0, 1), max_size=60), st.floats(0, 1), st.integers(0, 12))
def test_as_many_distinct_questions_as_were_asked_for(scores, cut, count):
    scores.sort(reverse=True)
    facts = tuples("x" * len(scores), scores)
    chosen = choose_questions([facts[place] for place in shortlist(scores, cut, count)], cut, count)
    assert len(set(chosen)) == len(chosen) == min(count, len(scores))


def test_questions_vary_their_subjects():
    chosen = choose_questions(tuples("aaabac", [0.9, 0.8, 0.5, 0.45, 0.4, 0.3]), 0.5, 3)
    assert sorted(fact.x for fact in chosen) == ["a", "b", "c"]
