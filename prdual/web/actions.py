"""What the page can change. Each long verb becomes a job, and an answer is stored before any of them runs."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from prdual.api import Workspace
from prdual.errors import EmptyWorkspaceError, InputError, PrdualError, UsageError
from prdual.model.changes import Ingested
from prdual.reader.choice import reader_setting
from prdual.settings import NO_READER, default_reader
from prdual.store import documents, relations
from prdual.store.answers import add_answer, delete_answer, stored_answers
from prdual.store.editions import current_edition
from prdual.web.dropped import DroppedFiles
from prdual.web.forms import AnswerForm, IngestForm, RelationForm
from prdual.web.jobs import MOST_NOTICES, Job, Jobs

RANK_AFTER_SECONDS = 1.5
"""Answers that come within this time are ranked together. Longer spares the machine, and lets the figures lag."""
LEARN_AFTER_SECONDS = 20
"""The pause in answering after which the documents are searched again. While that runs, the figures stand still."""


class Actions:
    def __init__(self, workspace: Workspace, jobs: Jobs) -> None:
        self._workspace, self._jobs = workspace, jobs
        self.dropped = DroppedFiles(workspace.path)
        self.answers_taken = 0
        """Lets a tab see that another has answered."""
        self._unranked: set[str] = set()

    def start(self) -> Job:
        """Starts Neo4j and the workers, and takes up the answers that a killed page left waiting."""

        def work() -> None:
            self._workspace._warm_workers(None)
            if not self._workspace.remote:
                self._workspace.db_start()
            try:
                left = {answer.relation for answer in stored_answers(self._workspace.database) if not answer.refusal}
            except EmptyWorkspaceError:
                return
            for name in left.intersection(relations.relation_names(self._workspace.database)):
                self._follow_up(name)

        return self._jobs.submit(Job("start", "Opening the workspace", work))

    def ingest(self, form: IngestForm) -> Job:
        typed = [Path(path.strip().strip("\"'")).expanduser().absolute() for path in form.paths]
        paths = [*typed, *map(self.dropped.path, form.dropped)]
        if not paths:
            raise UsageError("Drop some files, or name a folder.")

        def work() -> Mapping[str, Any]:
            return _changes(self._workspace.ingest(paths, text_fields=form.text_fields))

        return self._jobs.submit(Job("documents", "Adding documents", work))

    def remove(self, id: str, source: str) -> Job:
        """With its last document goes the copy of a dropped file."""

        def work() -> Mapping[str, Any]:
            database = self._workspace.database
            listed = documents.find_documents(database, ids=[id])
            files = [each.file for each in listed if each.source == source and each.file]
            removed = self._workspace.remove([id], source=source)
            for file in files:
                if not list(documents.find_documents(database, files=[file])):
                    self.dropped.discard(self._workspace.path.parent / file)
            return _changes(removed)

        return self._jobs.submit(Job("documents", "Removing a document", work))

    def teach(self, form: RelationForm) -> Job:
        """Starts a relation, or gives one further wordings and seeds."""

        def work() -> None:
            with self._workspace.writing():
                old = relations.find_relation(self._workspace.database, form.name)
                if old is None:
                    self._begin(form)
                elif form.extend:
                    # Seeds given to `learn` would replace the old ones.
                    self._workspace.judge(form.name, [(*seed, True) for seed in form.seeds], learn=False)
                    self._workspace.learn(form.name, hints=[*old.hints, *form.hints])
                else:
                    raise UsageError(f'There is a relation called "{form.name}" already. Give this one another name.')

        return self._jobs.submit(Job("teach", "Finding rows", work, form.name))

    def _begin(self, form: RelationForm) -> None:
        """Patterns alone give the first rows. The reader follows while the user confirms them."""
        given: dict[str, Any] = {"slots": form.slots, "hints": form.hints, "symmetric": form.symmetric}
        learn = partial(self._workspace.learn, form.name, form.seeds or None, **given)
        reader = reader_setting(default_reader())
        try:
            learn(reader=False)
        except InputError:
            if reader == NO_READER:
                raise
            learn(reader=reader)
            return
        if reader != NO_READER:
            # Saved now, so that every later `learn` has the reader even if this one is stopped.
            with self._workspace.database.transaction() as transaction:
                relations.save_relation(transaction, replace(self._workspace.relation(form.name), reader=reader))
            work = self._ranked_by(form.name, partial(self._workspace.learn, form.name))
            self._jobs.submit(Job("learn", "Finding more rows", work, form.name))

    def answer(self, form: AnswerForm) -> None:
        current_edition(self._workspace.database, form.relation)
        add_answer(self._workspace.database, form.id, form.relation, form.changes.model_dump(exclude_defaults=True))
        self.answers_taken += 1
        self._follow_up(form.relation, teaches=not form.changes.only_skips)

    def dismiss(self, id: str) -> None:
        """Drops an answer that was refused."""
        delete_answer(self._workspace.database, id)
        self.answers_taken += 1

    def learn(self, name: str) -> Job:
        self._jobs.withdraw("learn", name)
        return self._jobs.submit(self._learning(name, automatic=False))

    def cut(self, name: str, cut: float | None) -> Job:
        """None goes back to the method's own cut."""

        def rank() -> None:
            options = self._workspace.relation(name).options
            self._workspace.rank(name, leak=options.leak, rounds=options.rounds, cut=cut, defaults=True)

        return self._jobs.submit(Job("cut", "Moving the cut", self._ranked_by(name, rank), name))

    def forget(self, name: str) -> Job:
        def work() -> None:
            self._workspace.forget(name)
            self._unranked.discard(name)
            for kind in ("rank", "learn"):
                self._jobs.withdraw(kind, name)

        return self._jobs.submit(Job("forget", "Deleting the relation", work, name))

    def settle(self, name: str) -> None:
        """Returns once the ranking holds every answer, so that no row that was refused gets into a download."""
        job = self._jobs.submit(self._ranking(name, automatic=False))
        job.ended.wait()
        if job.state != "done":
            raise PrdualError(job.error or "The ranking was stopped, so nothing was downloaded.")

    def rank_the_rest(self) -> None:
        """For the end, when no job runs any more."""
        for name in self._unranked.copy():
            if name in relations.relation_names(self._workspace.database):
                self._workspace.rank(name)

    def _follow_up(self, name: str, teaches: bool = True) -> None:
        self._unranked.add(name)
        self._jobs.submit(self._ranking(name, automatic=True), RANK_AFTER_SECONDS)
        if teaches:
            self._jobs.submit(self._learning(name, automatic=True), LEARN_AFTER_SECONDS, postpone=True)

    def _ranking(self, name: str, automatic: bool) -> Job:
        work = self._ranked_by(name, lambda: self._workspace.rank(name))
        return Job("rank", "Ranking with your answers", work, name, automatic)

    def _learning(self, name: str, automatic: bool) -> Job:
        work = self._ranked_by(name, lambda: self._workspace.learn(name))
        return Job("learn", "Searching the documents again", work, name, automatic)

    def _ranked_by(self, name: str, verb: Callable[[], object]) -> Callable[[], None]:
        """The mark goes first, so that an answer that comes while the verb runs sets it again."""

        def work() -> None:
            self._unranked.discard(name)
            try:
                verb()
            except BaseException:
                self._unranked.add(name)
                raise

        return work


def _changes(ingested: Ingested) -> dict[str, Any]:
    counts = {name: getattr(ingested, name) for name in ("added", "replaced", "revised", "unchanged", "removed")}
    return counts | {
        "unreadable": len(ingested.unreadable),
        "reasons": [(item.place, item.reason) for item in ingested.unreadable[:MOST_NOTICES]],
        "rankings": [(ranking.relation, len(ranking.new), len(ranking.gone)) for ranking in ingested.rankings],
    }
