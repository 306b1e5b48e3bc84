"""The constants of the score."""

from math import sqrt
from typing import NamedTuple

LEAK, LEAST_LEAK, CANDIDATES_PER_LEAK = 50.0, 3.0, 200
"""Added to a pattern's tuples. More trusts a pattern with few tuples less. In a small corpus every pattern has few."""
APPROVED = 3.0
"""How many seeds a hint or an approved pattern counts for."""
REJECTED = 5.0
"""How many rivals of a seed one rejected pair counts for."""
EVIDENCE_FLOOR = 0.05
"""Keeps the logarithm of no evidence finite, so that meaning and types can still order such tuples."""
SCORE_FLOOR = 0.002
WALK_LEAK = 2.0
"""The leak of the QuestP steps that feed the second score."""
CONTEST = 4.0
"""How many further tuples one counts for in those steps, if its subject surely has another object."""
POWER = 3.0
"""The power of the mean in their P2. A higher one lets a precise pattern outweigh the vague ones beside it."""
USUAL_SPREAD = 0.6
"""Objects for each likely tuple. With fewer, an object that many subjects share is likelier, and with more, less."""
LISTING_LEAK = 0.25
"""The leak of the step that gives patterns the precision that is shown."""


class Sign(NamedTuple):
    """One thing that speaks for or against a tuple, with its default weight in the first score and the second."""

    meaning: str
    first: float
    second: float


SIGNS = {
    "evidence": Sign("the patterns that seeds vouch for", 0.85, 0.25),
    "approved": Sign("a hint or an approved pattern", 4.5, 4.5),
    "support": Sign("the number of its sentences, which the patterns have counted already", -0.55, -0.2),
    "label_fit": Sign("the names' entity labels, against the seeds'", 0.45, 0.4),
    "name_fit": Sign("how like the seeds' names its less fitting name is", 0.55, 0.6),
    "excuse": Sign("clear wording, which makes up for an unusual name", 0.3, 0.1),
    "fame_fit": Sign("whether the names are about as common as the seeds'", 0.45, 0.1),
    "subject_fame": Sign("how common the subject is, since common names meet by chance", -0.65, -0.5),
    "object_fame": Sign("how common the object is", -0.1, -0.35),
    "listed": Sign("names that are among the slot's terms", 1.5, 1.5),
    "meaning": Sign("how like the seeds' wording its wording is", 0.5, 0.25),
    "slot_meaning": Sign("how like the slots' names its wording is", 0.3, 0.1),
    "nearness": Sign("how few other names stand between the two", 0.6, 0.4),
    "main": Sign("whether a document is about one of the names", 0.45, 0.2),
    "plain": Sign("whether it is stated with names rather than adjectives", 1.0, 0.9),
    "current": Sign("whether it is only said to have held once, where the seeds hold now", 1.5, 1.5),
    "reverse": Sign("the same pair the other way round", 1.5, 1.2),
    "x_share": Sign("rivals with the same first name", 0.85, 0.7),
    "y_share": Sign("rivals with the same second name", 0.0, 0.0),
    "sharing": Sign("other likely facts with the same object", 0.0, 1.4),
    "lessons": Sign("the verdicts on other tuples with the same patterns", 0.0, 1.0),
    "precision": Sign("the precision of its patterns, by QuestP from the first scores", 0.0, 0.55),
}
"""The defaults are a logistic fit over many relations. Each relation moves them as far as its own seeds bear out."""

STORED_SIGNS = list(SIGNS).index("reverse")
"""How many signs come from a tuple alone, before those that depend on its rivals."""


def defaults(subject: int, symmetric: bool, second: bool = False) -> dict[str, float]:
    """Each sign's weight. Rivals count in the slot that holds the subject, or in both of a symmetric relation."""
    usual = {name: sign.second if second else sign.first for name, sign in SIGNS.items()}
    shares = usual["x_share"], usual["y_share"]
    shares = (sum(shares) / 2, sum(shares) / 2) if symmetric else (shares[subject], shares[1 - subject])
    return usual | {"x_share": shares[0], "y_share": shares[1]}


def usual_leak(candidates: int) -> float:
    return min(max(candidates / CANDIDATES_PER_LEAK, LEAST_LEAK), LEAK)


def unmatched_hint_weight(candidates: int) -> float:
    return sqrt((APPROVED - 0.5) / usual_leak(candidates))
