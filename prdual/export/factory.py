"""Registers the `prdual` component. spaCy imports this whenever a pipeline is made, so it loads nothing else."""

from typing import Any

from spacy.language import Language


@Language.factory(
    "prdual", default_config={"path": None, "cut": None, "all": False, "reader": True}, assigns=["doc._.facts"]
)
def make_component(nlp: Language, name: str, path: str | None, cut: float | None, all: bool, reader: bool) -> Any:
    from prdual.export.component import Component

    return Component(name, path, cut, all, reader)
