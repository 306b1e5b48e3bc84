"""A document's topic gives way to a name in the sentence."""

import numpy as np

from prdual.features.neighbours import with_topics_yielding


def test_a_topic_yields_only_to_a_likely_name_for_the_same_partner_in_the_same_sentence():
    topic, sentence = np.array([0, 1, 1, 1, 0, 1]), np.array([0, 0, 0, 1, 2, 2])
    ends = [np.array([5, 5, 9, 5, 5, 5]), np.array([20, 0, 0, 0, 20, 0])]
    odds = with_topics_yielding(topic, sentence, ends, np.array([3.0, 3.0, 3.0, 3.0, -6.0, 3.0]))
    assert odds.round(1).tolist() == [3.0, -0.6, 3.0, 3.0, -6.0, 3.0]
