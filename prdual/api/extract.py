"""The main job as one verb."""

from __future__ import annotations

import os
import shlex
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from prdual.api.corpus import CorpusVerbs, PathLike
from prdual.api.relations import check_limit
from prdual.errors import UsageError
from prdual.model.changes import Ingested
from prdual.model.documents import Document
from prdual.model.listings import Facts
from prdual.model.results import Ranking
from prdual.settings import DEFAULT_MODEL
from prdual.store import relations

if TYPE_CHECKING:
    from prdual.request import Request, SeedSource, TermSource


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
        reader: str | bool | None = None,
        reader_budget: int | None = None,
        exclusions: Iterable[str] | None = None,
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
        settings: dict[str, Any] = {"symmetric": symmetric, "exhaustive": exhaustive, "model": model, "budget": budget}
        settings |= {"reader": reader, "reader_budget": reader_budget, "exclusions": exclusions}
        file = Path(seeds).expanduser() if isinstance(seeds, str | os.PathLike) else None
        request = self._request(
            name or (file.stem if file else "unnamed"), seeds, slots, hints, terms, method=method, **settings
        )
        if name is None and file is None:
            request = replace(request, name=revise(None, request)[0].slots[1])
        self._warm_workers(model)
        ingested = self.ingest(paths, source=source, text_fields=text_fields, id_field=id_field)
        on_ingested(ingested)
        ranking = self._learn(request) if name else self._learn_unnamed(request, file)
        return Extracted(ingested, ranking, self.facts(ranking.relation, all=all, limit=limit))

    def _learn_unnamed(self, request: Request, file: Path | None) -> Ranking:
        from prdual.naming import free_name

        with self.writing():
            seed_file = self._file_names().name(file) if file else None
            name = free_name(self.database, request, seed_file)
            if name != request.name:
                self.progress.notice(
                    f'"{request.name}" is another relation, so this one is "{name}". To replace that one\'s seeds or '
                    f"hints instead, give --name {shlex.quote(request.name)}."
                )
            request = replace(request, name=name)
            self._record_reader(request)
            ranking = self._learn(request)
            relations.save_seed_file(self.database, name, seed_file)
            return ranking

    def _warm_workers(self, model: str | None) -> None:
        """The workers load the models while the server starts. A model that does not exist shows before the ingest."""
        from prdual.nlp.encoder import encoder
        from prdual.nlp.models import locate
        from prdual.nlp.pipeline import load

        if model and not self.workers.remote:
            locate(model)
        self.workers.warm(load, model or DEFAULT_MODEL)
        self.workers.warm(encoder)
