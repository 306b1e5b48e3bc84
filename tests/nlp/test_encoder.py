import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from prdual.nlp.encoder import SIZE, encode, fetch, unit

TEXTS = [
    "Paris",
    "Lyon",
    "aspirin",
    "is the capital of",
    "is the seat of government of",
    "was born in",
    "",
    "a b " * 99,
]


def test_vectors_are_those_of_the_published_model_but_for_rounding():
    model, tokenizer = fetch()
    session, tokenizer = onnxruntime.InferenceSession(model), Tokenizer.from_file(str(tokenizer)).compile()
    for text, vector in zip(TEXTS[:6], encode(None, TEXTS[:6]), strict=True):
        ids = np.array([tokenizer.encode(text, padding=None).ids], dtype=np.int64)
        [[states]] = session.run(None, {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0})
        assert unit(states.mean(axis=0)) @ vector > 0.97


def test_a_vector_does_not_depend_on_its_batch():
    texts = [*TEXTS, *(f"town {number}" for number in range(150))]
    assert np.array_equal(encode(None, texts), np.concatenate([encode(None, [text]) for text in texts]))


def test_the_cache_changes_no_vector(tmp_path):
    encode(tmp_path, TEXTS[::2])
    assert np.array_equal(encode(tmp_path, TEXTS), encode(None, TEXTS))
    assert encode(tmp_path, []).shape == (0, SIZE)
