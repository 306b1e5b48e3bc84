import asyncio
import hashlib
import json
import subprocess
import sys
import tarfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from prdual.errors import ModelError
from prdual.nlp.models import locate

NAME = "xx_tiny_sm"


@pytest.fixture
def package(tmp_path, monkeypatch):
    """The one package of a conda channel in a folder."""
    pipeline = tmp_path / "site-packages" / NAME / f"{NAME}-3.8.0"
    pipeline.mkdir(parents=True)
    (pipeline / "config.cfg").write_text("[nlp]")
    path = tmp_path / "channel" / "noarch" / f"spacy-model-{NAME}-3.8.0-0.tar.bz2"
    path.parent.mkdir(parents=True)
    with tarfile.open(path, "w:bz2") as archive:
        archive.add(tmp_path / "site-packages", "site-packages")
    record = {"name": f"spacy-model-{NAME}", "version": "3.8.0", "build": "0", "build_number": 0, "subdir": "noarch"}
    record["sha256"] = hashlib.sha256(path.read_bytes()).hexdigest()
    (path.parent / "repodata.json").write_text(json.dumps({"packages": {path.name: record}}))
    monkeypatch.setenv("PRDUAL_CONDA_CHANNEL", (tmp_path / "channel").as_uri())
    monkeypatch.setenv("PRDUAL_CACHE", str(tmp_path / "cache"))
    return path


def test_callers_at_once_get_one_copy_that_needs_the_channel_no_more(package):
    with ThreadPoolExecutor(4) as threads:
        (folder,) = set(threads.map(locate, [NAME] * 4))
    assert (Path(folder) / "config.cfg").read_text() == "[nlp]"
    package.unlink()
    assert locate(NAME) == folder


def test_it_works_inside_a_notebooks_event_loop(package):
    async def cell():
        return locate(NAME)

    assert Path(asyncio.run(cell())).name == NAME


def test_an_altered_download_is_named_and_not_kept(package, tmp_path):
    with tarfile.open(package, "w:bz2") as archive:
        archive.add(tmp_path / "site-packages", "site-packages")
        archive.add(tmp_path / "site-packages", "more")
    with pytest.raises(ModelError, match="Could not download"):
        locate(NAME)
    assert not list((tmp_path / "cache").rglob("config.cfg"))


@pytest.mark.parametrize(("name", "cause"), [("xx_absent_sm", "Check the spelling"), ("../up", "nor a folder")])
def test_a_wrong_name_is_named(package, name, cause):
    with pytest.raises(ModelError, match=cause):
        locate(name)


def test_a_folder_and_an_installed_pipeline_are_taken_as_they_are(package, tmp_path, monkeypatch):
    folder = tmp_path / "site-packages" / NAME / f"{NAME}-3.8.0"
    assert locate(str(folder)) == str(folder)
    info = tmp_path / "site-packages" / f"{NAME}-3.8.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {NAME}\n")
    (info / "entry_points.txt").write_text(f"[spacy_models]\n{NAME} = {NAME}\n")
    monkeypatch.syspath_prepend(info.parent)
    assert locate(NAME) == NAME


def test_the_default_pipeline_is_found_without_importing_spacy():
    program = "import sys, prdual.nlp.models as m; assert m.locate('en_core_web_sm'); print('spacy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


def test_onnxruntime_is_told_to_report_nothing_before_it_is_imported(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    program = "import os, sys, prdual.nlp; print(os.environ['ORT_DISABLE_TELEMETRY'], 'onnxruntime' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "1 False\n"
