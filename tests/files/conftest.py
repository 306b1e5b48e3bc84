import pytest

from prdual.files import read_documents


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(save):
    """Saves one file and gives all that is read from it."""
    return lambda name, content, **options: list(read_documents([save(name, content)], **options))
