"""The main job as one verb."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from prdual.api.corpus import CorpusVerbs, PathLike
from prdual.api.relations import check_limit
from prdual.errors import UsageError
from prdual.model.changes import Ingested
from prdual.model.documents import Document
from prdual.model.listings import Facts
from prdual.model.results import Ranking
from prdual.settings import DEFAULT_MODEL

if TYPE_CHECKING:
    from prdual.request import SeedSource, TermSource


class Extracted(NamedTuple):
    ingested: Ingested
    ranking: Ranking
    facts: Facts


class ExtractVerb(CorpusVerbs):
    def extract(
        self,
        paths: PathLike | Document | Iterable[PathLike] | Iterable[Document],
        seeds: SeedSource | None = None,
        *,
        name: str | None = None,
        slots: Sequence[str] | None = None,
        symmetric: bool | None = None,
        exhaustive: bool | None = None,
        method: str | None = None,
        hints: Iterable[str] | None = None,
        terms: Mapping[str, TermSource] | None = None,
        model: str | None = None,
        budget: int | None = None,
        source: str | None = None,
        text_fields: Sequence[str] = (),
        id_field: str | None = None,
        all: bool = False,
        limit: int | None = None,
        on_ingested: Callable[[Ingested], object] = lambda ingested: None,
    ) -> Extracted:
        """`ingest`, `learn` and `facts` in one. The relation is named after the seed file, or else its second slot."""
        from prdual.request import revise

        check_limit(limit)
        if seeds is None and not hints:
            raise UsageError('Give example pairs with --seeds FILE, or a pattern such as --hint "#x is part of #y".')
        settings = {"symmetric": symmetric, "exhaustive": exhaustive, "model": model, "budget": budget}
        if name is None and isinstance(seeds, str | os.PathLike):
            name = Path(seeds).stem
        request = self._request(name or "unnamed", seeds, slots, hints, terms, method=method, **settings)
        if name is None:
            request = replace(request, name=revise(None, request)[0].slots[1])
        self._warm_workers(model)
        ingested = self.ingest(paths, source=source, text_fields=text_fields, id_field=id_field)
        on_ingested(ingested)
        return Extracted(ingested, self._learn(request), self.facts(request.name, all=all, limit=limit))

    def _warm_workers(self, model: str | None) -> None:
        """The workers load the models while the server starts. A model that does not exist shows before the ingest."""
        from prdual.nlp.encoder import encoder
        from prdual.nlp.models import locate
        from prdual.nlp.pipeline import load

        if model and not self.workers.remote:
            locate(model)
        self.workers.warm(load, model or DEFAULT_MODEL)
        self.workers.warm(encoder)
