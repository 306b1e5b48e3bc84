import shutil

import huggingface_hub
import pytest

from prdual.errors import ModelError
from prdual.nlp import encoder, hub


def test_a_copy_of_the_cache_folder_needs_no_network(tmp_path, monkeypatch):
    def offline(*arguments, **options):
        raise ConnectionError

    _, tokenizer = encoder.fetch()
    shutil.copytree(tokenizer.parent, tmp_path.joinpath(*tokenizer.parts[-4:-1]), symlinks=True)
    monkeypatch.setenv("PRDUAL_CACHE", str(tmp_path))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", offline)
    assert all(path.resolve().is_relative_to(tmp_path) and path.stat().st_size for path in encoder.fetch())
    with pytest.raises(ModelError, match="prdual fetch"):
        hub.fetch(encoder.REPOSITORY, "0" * 40, encoder.FILES)
