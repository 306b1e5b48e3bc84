import numpy as np
import pytest
from scipy.sparse import csr_matrix

from prdual.ranking.snowball.vectors import centroids, described, sides_of, similarities, unit

TERMS = ["<start> #x #y", "#x capital #y", "#x of #y", "#x near #y", "#x #y .", "#x #y ,"]
SIDES = sides_of(TERMS)
VECTORS = unit(csr_matrix([[1.0, 1, 1, 0, 1, 0], [1, 1, 1, 0, 0, 1], [1, 0, 0, 1, 0, 1], [1, 1, 0, 0, 1, 0]]), SIDES)


def test_similarity_is_the_weighted_sum_of_three_cosines():
    assert (VECTORS @ VECTORS.T).toarray()[0] == pytest.approx([1, 0.2 + 0.6, 0.2, 0.2 + 0.6 / np.sqrt(2) + 0.2])


def test_like_statements_make_one_pattern():
    patterns = centroids(VECTORS, SIDES)
    assert similarities(VECTORS, patterns).sign().toarray().tolist() == [[1, 0], [1, 0], [0, 1], [1, 0]]
    assert described(dict(zip(TERMS, patterns.toarray()[0], strict=True))) == "{<start>} #x {capital of} #y {. ,}"
