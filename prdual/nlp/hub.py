"""Fetches a model's files from the Hugging Face Hub into prdual's cache folder."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from prdual.errors import ModelError
from prdual.model.progress import Progress
from prdual.settings import cache_folder


def fetch(repository: str, revision: str, files: Sequence[str], progress: Progress | None = None) -> list[Path]:
    """The paths of these files at a commit. They are plain files, so a copy of the cache folder works offline."""
    folder = cache_folder().absolute() / "models" / repository.replace("/", "--") / revision
    paths = [folder / name for name in files]
    # A complete cache needs no lock, and so may be read-only.
    if all(path.is_file() for path in paths):
        return paths
    if progress:
        progress.notice(f"Downloading the model {repository} from Hugging Face into {cache_folder()}, once.")
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent / "download.lock"), TemporaryDirectory(dir=folder.parent) as scratch:
        for name, path in zip(files, paths, strict=True):
            if not path.is_file():
                path.parent.mkdir(parents=True, exist_ok=True)
                _download(repository, revision, name, scratch).replace(path)
    return paths


def look_up(repository: str, revision: str | None) -> tuple[str, list[str]]:
    """The commit that a branch or a tag stands for now, and the names of its files."""
    from huggingface_hub import model_info

    try:
        found = model_info(repository, revision=revision)
    except Exception as error:  # As in `_download`.
        raise ModelError(
            f'Could not find the model "{repository}" on Hugging Face ({type(error).__name__}), and it is no folder. '
            "Check the name and the network. A model that was fetched before needs no network as NAME@COMMIT."
        ) from error
    return str(found.sha), [file.rfilename for file in found.siblings or ()]


def _download(repository: str, revision: str, name: str, scratch: str) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(repository, name, revision=revision, local_dir=scratch))
    except Exception as error:  # The hub passes on whatever its HTTP library raises.
        raise ModelError(
            f"Could not download {name} of the model {repository} from Hugging Face ({type(error).__name__}). "
            f"Check the network and the room in {cache_folder()}, and run the command again. "
            "For a machine with no network, run `prdual fetch` on another and copy that folder."
        ) from error
