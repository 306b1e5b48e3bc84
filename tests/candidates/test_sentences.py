import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from prdual.candidates.sentences import Sentences
from prdual.model.corpus import Hit

HITS = st.builds(Hit, st.sampled_from("ab"), st.sampled_from([0, 1, 63, 64, 400_000]), st.integers(0, 2**32 - 1))


@given(st.lists(st.tuples(HITS, st.integers(0, 2**31))), HITS)
def test_they_hold_what_a_list_would(places, other):
    sentences, hits = Sentences(), [hit for hit, _ in places]
    sentences.extend(places)
    assert list(zip(sentences.hits(np.arange(len(sentences))), sentences.starts, strict=True)) == places
    assert sentences.lots.tolist() == [hit.lot for hit in hits]
    assert (other in sentences) == (other[:2] in [hit[:2] for hit in hits])
