"""Hands the answers that were given in the page to `judge`."""

from prdual.api.corpus import CorpusVerbs
from prdual.api.review import ReviewVerbs
from prdual.errors import InputError, UsageError
from prdual.model.relations import Correction
from prdual.store.answers import Answer, delete_answer, refuse_answer, stored_answers
from prdual.store.relations import relation_names


class WaitingAnswers(CorpusVerbs, ReviewVerbs):
    """The page stores an answer at once, even while a writer is at work. The next writer, whichever it is, takes it."""

    def _finish_interrupted(self) -> None:
        answers = stored_answers(self.database)
        names = relation_names(self.database) if answers else []
        for answer in answers:
            if answer.relation not in names:
                delete_answer(self.database, answer.id)
            elif answer.refusal is None:
                try:
                    self._take(answer)
                    delete_answer(self.database, answer.id)
                except (InputError, UsageError) as error:
                    refuse_answer(self.database, answer.id, str(error))
                    self.progress.notice(f"An answer from the page could not be used. {error}")
        super()._finish_interrupted()

    def _take(self, answer: Answer) -> None:
        changes = dict(answer.changes)
        corrections = [Correction(kind, tuple(old), tuple(new)) for kind, old, new in changes.pop("corrections", ())]
        try:
            self.judge(answer.relation, **changes, corrections=corrections, learn=False)
        except InputError:
            # A `learn` may have dropped the row while its correction waited. What the user said of it still holds.
            if not corrections or any(item.kind != "row" for item in corrections):
                raise
            rows = {fact.cells for fact in self.facts(answer.relation, all=True)}
            if any(item.old in rows for item in corrections):
                raise
            said = [row for item in corrections for row in ((*item.old, False), (*item.new, True))]
            self.judge(answer.relation, said, learn=False)
