import random
from contextlib import closing

import numpy as np

from prdual.candidates import context as tasks
from prdual.model.progress import Progress
from prdual.nlp.encoder import SIZE, encode
from prdual.workers import Workers


def test_vectors_come_in_the_order_of_their_texts(monkeypatch):
    monkeypatch.setenv("PRDUAL_WORKERS", "1")
    monkeypatch.setattr(tasks, "TEXTS_PER_TASK", 7)
    chance = random.Random(1)
    texts = [" ".join(chance.choices(["born", "in", "capital", "of"], k=chance.randrange(6))) for _ in range(30)]
    with closing(Workers()) as workers:
        context = tasks.ParseContext(None, workers, Progress(), None)
        assert np.array_equal(context.vectors(texts), encode(None, texts))
        assert context.vectors([]).shape == (0, SIZE)
