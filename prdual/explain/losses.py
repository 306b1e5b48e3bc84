"""The words for each way in which a pair is lost, each with its remedy."""

import shlex
from collections.abc import Sequence

from prdual.explain.case import Case
from prdual.model.explanations import Loss, Step
from prdual.patterns.keys import tag_of

_KINDS = {"name": "proper names", "phrase": "terms"}


def _command(verb: str, case: Case) -> str:
    return f"prdual {verb} {shlex.quote(case.edition.relation)}"


def _say_yes(case: Case) -> str:
    return f"{_command('judge', case)} --yes {shlex.join((case.x, case.y))}"


def _quoted(names: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)


def absent(name: str, near: Sequence[str]) -> Loss:
    if near:
        return Loss(Step.ABSENT, f'"{name}" is in no document. They do have {_quoted(near)}.', "Try that spelling.")
    remedy = "Look for another spelling with `prdual search WORD`, or ingest documents that have it."
    return Loss(Step.ABSENT, f'"{name}" is in no document.', remedy)


def apart(case: Case, documents: int) -> Loss:
    names = f'"{case.x}" and "{case.y}"'
    reason = f"{names} are never in one document."
    if documents:
        shared = "a document" if documents == 1 else f"{documents:,} documents"
        reason = f"{names} share {shared} but no sentence, and no pronoun or title links them."
    return Loss(Step.APART, reason, "Ingest a document that has both in one sentence.")


def unread(case: Case) -> Loss:
    reason = "A sentence has the pair, but the search patterns and the budget left it unread."
    return Loss(Step.UNREAD, reason, f"Read everything with `{_command('learn', case)} --exhaustive --budget 0`.")


def unrecognised(case: Case, side: int, kind: str, instead: Sequence[str] = (), said: str = "") -> Loss:
    """`said` is how the sentence spells the name. Terms do not make a proper name of lower-case words."""
    name, slot = (case.x, case.y)[side], case.edition.slots[side]
    reason = f'"{name}" is in the sentence, but was not taken for a mention that fits the slot {slot}'
    reason += f", which holds {_KINDS.get(kind, kind + 's')}."
    reason += f" The text was read as {_quoted(instead)}." if instead else ""
    if kind not in _KINDS or (kind == "name" and said.islower()):
        return Loss(Step.UNRECOGNISED, reason, "The seeds decide what a slot holds, so give seeds of this kind.")
    option = shlex.quote(f"{slot}=FILE")
    return Loss(Step.UNRECOGNISED, reason, f"List it in a file, and run `{_command('learn', case)} --terms {option}`.")


def dropped(reason: str, denied: bool) -> Loss:
    """With the extractor's own reason."""
    reason = f"The two are not paired: {reason}."
    if denied:
        return Loss(Step.DENIED, reason, "If it is true, ingest a document that says so plainly.")
    return Loss(Step.UNMATCHED, reason, "Ingest a document that states it more directly.")


def unmatched(case: Case) -> Loss:
    hint = shlex.quote(" WORDS ".join(map(tag_of, case.edition.slots)))
    remedy = f"Add a seed that is worded like it, or give the wording: `{_command('learn', case)} --hint {hint}`."
    return Loss(Step.UNMATCHED, "No pattern that the seeds vouch for matches its sentences.", remedy)


def too_weak(case: Case) -> Loss:
    remedy = f"If it is true, add it to the seeds, or say yes to it with `{_say_yes(case)}`."
    return Loss(Step.WEAK, "Patterns match it, but so weakly that it was not stored.", remedy)


def under_cut(case: Case) -> Loss:
    judge, rank = _say_yes(case), _command("rank", case)
    remedy = f"If it is true, say yes to it with `{judge}`, or accept more with `{rank} --cut SCORE`."
    return Loss(Step.WEAK, "It was found, but scores under the cut.", remedy)


def rejected(case: Case) -> Loss:
    return Loss(Step.REJECTED, "You judged it wrong.", f"To change that, say yes with `{_say_yes(case)}`.")
