"""Finds a model on the Hugging Face Hub or in a folder, and tells from its config what it can do."""

import json
import re
from hashlib import blake2b
from pathlib import Path
from typing import Any, Literal, NamedTuple

from prdual.errors import ModelError, UsageError
from prdual.model.progress import Progress
from prdual.nlp import hub

FILES = ("config.json", "model.safetensors", "tokenizer.json")
LONGEST = 256
"""Word pieces that a model is given at most. Attention costs the square of this."""
_ON_HUB = re.compile(r"(?P<name>(?:\w[\w.-]*/)?\w[\w.-]*)(?:@(?P<revision>\w[\w./-]*))?", re.ASCII)
_COMMIT = re.compile(r"[0-9a-f]{40}")

_BERT: dict[str, tuple[Any, Any]] = {
    "hidden_act": ("gelu", "gelu"),
    "position_embedding_type": ("absolute", "absolute"),
    "is_decoder": (False, False),
}
_DEBERTA: dict[str, tuple[Any, Any]] = {
    "hidden_act": ("gelu", "gelu"),
    "pooler_hidden_act": ("gelu", "gelu"),
    "relative_attention": (True, False),
    "share_att_key": (True, False),
    "position_biased_input": (False, True),
    "pos_att_type": (["c2p", "p2c"], None),
    "position_buckets": (256, -1),
    "max_relative_positions": (-1, -1),
    "norm_rel_ebd": ("layer_norm", "none"),
    "conv_kernel_size": (0, 0),
    "type_vocab_size": (0, 0),
}
ARCHITECTURES = {"bert": _BERT, "roberta": _BERT, "xlm-roberta": _BERT, "deberta-v2": _DEBERTA}
"""For each setting that `transformer` takes for granted: that value, and the default where a config has none."""


class Files(NamedTuple):
    config: Path
    weights: Path
    tokenizer: Path


class Checkpoint(NamedTuple):
    name: str
    """On the Hugging Face Hub, or a folder's absolute path."""
    revision: str

    @classmethod
    def named(cls, given: str) -> "Checkpoint":
        """`given` is a folder, or a name on the Hub with an optional `@revision`. Only a commit needs no network."""
        folder = Path(given).expanduser()
        if given.startswith((".", "~")) or folder.is_absolute() or (folder / FILES[0]).is_file():
            return cls._in_folder(folder.resolve())
        if not (match := _ON_HUB.fullmatch(given)):
            raise UsageError(f'The reader "{given}" is no folder, no name on Hugging Face and no http(s) address.')
        if _COMMIT.fullmatch(match["revision"] or ""):
            return cls(match["name"], match["revision"])
        commit, files = hub.look_up(match["name"], match["revision"])
        _require_files(match["name"], files)
        return cls(match["name"], commit)

    @classmethod
    def _in_folder(cls, folder: Path) -> "Checkpoint":
        """The revision changes with the files, so that a model that was trained further gets no cached answers."""
        if not folder.is_dir():
            raise ModelError(f"The reader's folder {folder} does not exist. Give another --reader, or --no-reader.")
        _require_files(str(folder), [name for name in FILES if (folder / name).is_file()])
        stamps = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in map(folder.joinpath, FILES)]
        return cls(str(folder), blake2b(repr(stamps).encode(), digest_size=8).hexdigest())

    @property
    def setting(self) -> str:
        return self.name if Path(self.name).is_absolute() else f"{self.name}@{self.revision}"

    def files(self, progress: Progress | None = None) -> Files:
        return Files(*self._paths(FILES, progress))

    def kind(self) -> Literal["entailment", "span"]:
        """It fetches only the config, and refuses a model that would run wrongly or not at all."""
        try:
            config = json.loads(self._paths(FILES[:1])[0].read_bytes())
            return _kind_of(config)
        except (ValueError, TypeError, AttributeError) as error:
            raise ModelError(f"{self.name} cannot be the reader, since its config.json is damaged: {error}.") from error
        except ModelError as error:
            raise ModelError(f"{self.name} cannot be the reader. {error}") from error

    def _paths(self, names: tuple[str, ...], progress: Progress | None = None) -> list[Path]:
        if (folder := Path(self.name)).is_absolute():
            return [folder / name for name in names]
        return hub.fetch(self.name, self.revision, names, progress)


def _require_files(place: str, present: list[str]) -> None:
    if missing := [name for name in FILES if name not in present]:
        raise ModelError(
            f"{place} cannot be the reader, since it has no {' or '.join(missing)}. "
            "Save the model and its tokenizer to a folder with `save_pretrained` of transformers, and give that."
        )


def _kind_of(config: dict[str, Any]) -> Literal["entailment", "span"]:
    if (family := config.get("model_type")) not in ARCHITECTURES:
        raise ModelError(
            f'Its model_type is "{family}", and prdual runs {", ".join(ARCHITECTURES)}. '
            "A chat model can be the reader through a server's address."
        )
    for name, (needed, default) in ARCHITECTURES[family].items():
        value = config.get(name, default)
        if name == "pos_att_type" and value:
            value = sorted(value.split("|") if isinstance(value, str) else value)
        if value != needed:
            raise ModelError(f"Its {name} is {json.dumps(value)}, and prdual runs only {json.dumps(needed)}.")
    if config.get("max_position_embeddings", 512) < LONGEST + 2:
        raise ModelError(f"It reads fewer than the {LONGEST} word pieces that a passage may have.")
    head = "".join(config.get("architectures") or ())
    if head.endswith("ForQuestionAnswering"):
        return "span"
    if not head.endswith("ForSequenceClassification"):
        raise ModelError(f"It is a {head or 'bare encoder'}. Give a model for entailment or for question answering.")
    if len(labels := config.get("id2label", {})) < 2 or entailment_label(config) is None:
        raise ModelError(f'None of its labels {list(labels.values())} is "entailment". Name them in its id2label.')
    return "entailment"


def entailment_label(config: dict[str, Any]) -> int | None:
    return next((int(at) for at, label in config["id2label"].items() if label.lower().startswith("entail")), None)
