import numpy as np
import pytest

from prdual.ranking.dual_plus.choosing import stored_count


@pytest.mark.parametrize("seed", range(10))
def test_all_of_very_many_facts_are_stored_whichever_are_the_seeds(seed):
    rng = np.random.default_rng(seed)
    odds = np.r_[rng.normal(4, 0.4, 200_000), rng.normal(0, 0.6, 800_000)]
    assert 199_900 < stored_count(odds, rng.choice(200_000, 10)) < 260_000
