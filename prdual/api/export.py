"""The verbs that save a relation as a file, and run such a file over other documents."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from prdual.api.relations import RelationVerbs
from prdual.errors import UsageError
from prdual.model.applied import Applied
from prdual.model.documents import Document
from prdual.outputs import destination, replacing
from prdual.settings import NO_READER
from prdual.store import graphs, relations
from prdual.store.editions import Edition, read_steadily

if TYPE_CHECKING:
    from prdual.learning.model import RelationModel

PathLike = str | os.PathLike[str]


class ExportVerbs(RelationVerbs):
    def export(self, name: str, out: PathLike | None = None) -> str:
        """A learned relation as JSON, for `apply` and the spaCy component. `out` also writes it to that file."""
        from prdual.export.file import dumps
        from prdual.export.making import export

        path = None if out is None else destination(out)
        self._shed_removed_text(name)
        self._renew_outdated(name)

        def read(edition: Edition) -> RelationModel:
            return export(self.database, edition, relations.load_relation(self.database, name))

        written = dumps(read_steadily(self.database, name, read))
        if path:
            with replacing(path) as draft:
                draft.write_text(written, encoding="utf-8", newline="\n")
        return written

    def _renew_outdated(self, name: str) -> None:
        if graphs.load_graphs(self.database, name)[self.relation(name).method].outdated:
            with self.writing():
                relation = self.relation(name)
                self.progress.notice(f'"{name}" was learned by an earlier release. Learning it again.')
                self._learner().relearn(relation, graphs.load_graphs(self.database, name)[relation.method])

    def apply(
        self,
        file: PathLike,
        documents: PathLike | Document | Iterable[PathLike] | Iterable[Document],
        *,
        all: bool = False,
        cut: float | None = None,
        exhaustive: bool | None = None,
        model: str | None = None,
        reader: str | bool | None = None,
        text_fields: Sequence[str] = (),
        id_field: str | None = None,
    ) -> Applied:
        """Runs an exported relation over files, folders or `Document`s. It starts no database, and stores nothing.

        `cut`, `exhaustive`, `model` and `reader` stand in for the file's own. `all` adds the tuples that were not
        accepted. A server that the file names is asked only if `reader` or PRDUAL_READER names it too.
        """
        from prdual.export import applying
        from prdual.export.file import load
        from prdual.ingest.inputs import Input
        from prdual.language import noting_foreign
        from prdual.nlp.languages import language_of
        from prdual.nlp.values import with_values
        from prdual.reader.choice import reader_setting

        if cut is not None and not 0 <= cut <= 1:
            raise UsageError(f"The cut is a score from 0 to 1, not {cut}.")
        relation = load(file)
        reader = reader_setting(reader) if isinstance(reader, str) else reader
        if reader and reader != NO_READER and relation.questions is None:
            raise UsageError(f"{file} was learned without a reader, so it has no questions. Learn it with --reader.")
        changes = {
            "cut": relation.cut if cut is None else cut,
            "extractor": relation.extractor.model_copy(update={"pipeline": model} if model else {}),
            "search": relation.search.model_copy(update={} if exhaustive is None else {"exhaustive": exhaustive}),
        }
        relation = relation.model_copy(update=changes)
        given = Input.of(documents, text_fields, id_field, self.progress)
        # The relation's own file may well lie among the documents.
        with given.read(skipping=(self.server.home.path, self.cache, Path(file).expanduser().resolve())) as batches:
            keyed = (document for batch in batches for document in batch.documents)
            noted = noting_foreign(keyed, relation.extractor.pipeline, self.progress)
            found = applying.apply(relation, noted, self.workers, self.progress, given.unreadable, all, reader)
        kinds, language = relation.kinds, language_of(relation.extractor.pipeline)
        return found.typed((with_values(fact, kinds, language) for fact in found), kinds)
