from concurrent.futures import ThreadPoolExecutor

import pytest

from prdual.errors import PrdualError
from prdual.nlp.cache import cached


def shout(texts):
    return [text.upper().encode() for text in texts]


def test_only_what_the_file_lacks_is_computed(tmp_path):
    file, asked = tmp_path / "new" / "cache.sqlite", []
    many = [f"text {number}" for number in range(1200)]
    cached(file, many, shout)
    texts = ["b", *many, "a", "b"]
    assert cached(file, texts, lambda new: asked.extend(new) or shout(new)) == shout(texts)
    assert asked == ["b", "a"]


def test_no_file_means_no_cache():
    assert cached(None, ["a"], shout) == [b"A"]


def test_several_writers_share_a_file(tmp_path):
    tasks = [[str(number) for number in range(start, start + 100)] for start in range(0, 400, 50)]
    with ThreadPoolExecutor(4) as threads:
        results = list(threads.map(lambda texts: cached(tmp_path / "cache.sqlite", texts, shout), tasks))
    assert results == [shout(texts) for texts in tasks]


def test_a_damaged_file_is_named_with_the_remedy(tmp_path):
    file = tmp_path / "cache.sqlite"
    file.write_text("not a database " * 100)
    with pytest.raises(PrdualError, match=r"cache\.sqlite cannot be used.*delete it"):
        cached(file, ["a"], shout)
