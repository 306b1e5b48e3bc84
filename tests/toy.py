"""A method small enough to predict by hand, for testing what stands between a method and the user.

A sentence "X words Y." states (X, Y) under the pattern "words", and under "… last word". A pattern scores the share
of its tuples that are believed, and a tuple scores as its best pattern. Run as a script, this is `prdual` with it.
"""

import re
from collections import defaultdict

import pytest

from prdual.errors import InputError
from prdual.model.documents import Document
from prdual.model.graph import Draft, DraftPattern, DraftTuple, Name, Statement
from prdual.nlp.folding import name_key
from prdual.ranking import registry
from prdual.ranking.method import Verdict
from prdual.store import database

SENTENCE = re.compile(r"(\S+) ([a-z ]+) (\S+)\.")
ALIASES = {"peking": "Beijing"}
RANK = """
MATCH (p:PrdualPattern {graph: $graph})<-[:OF_PATTERN]-(:PrdualContext)<-[:IN_CONTEXT]-(t:PrdualTuple)
WITH p, sum(t.belief) / (count(t) + $leak) AS share
SET p.next_score = CASE p.belief WHEN 1 THEN 1.0 WHEN -1 THEN 0.0 ELSE CASE WHEN share > 0 THEN share ELSE 0.0 END END
SET p.next_precision = p.next_score, p.next_recall = 0.5
WITH p MATCH (p)<-[:OF_PATTERN]-(:PrdualContext)<-[:IN_CONTEXT]-(t:PrdualTuple)
WITH t, max(p.next_score) * $factor AS score
SET t.next_score = score, t.next_precision = score, t.next_recall = 0.25 * COUNT { (t)-[:STATED_IN]->(:PrdualSentence) }
"""

FACTS = [
    "Paris is the capital of France.",
    "Rome is the capital of Italy.",
    "Ottawa is the capital of Canada.",
    "Lima is the capital of Peru.",
    "Toronto lies in Canada.",
    "Lyon lies in France.",
]
SEEDS = [("Paris", "France"), ("Rome", "Italy")]


def documents(*texts):
    return [Document(text, id=name_key(text)[:40]) for text in texts]


def pairs(facts):
    return [(fact.x, fact.y) for fact in facts]


def _name(text):
    shown = ALIASES.get(name_key(text), text)
    return Name(name_key(shown), shown, () if shown == text else (text,))


class Toy:
    def __init__(self, factor=1.0):
        self.factor = factor

    def build(self, job):
        draft = self._read(job, None)
        found = {(item.x.key, item.y.key) for item in draft.tuples}
        spelled = {(name_key(j.x), name_key(j.y)): (_name(j.x).key, _name(j.y).key) for j in job.relation.judgments}
        if not job.relation.hints and not any({pair, pair[::-1]} & found for pair in spelled.values()):
            raise InputError("No seed is in the documents.")
        resolved = {given: pair for given, pair in spelled.items() if given != pair}
        return Draft(draft.tuples, draft.patterns, resolved, {"toy": True}, draft.read)

    def extend(self, job, state, patterns):
        assert state == {"toy": True}
        assert all(pattern.weights == {"length": len(pattern.key)} for pattern in patterns)
        return self._read(job, {pattern.key for pattern in patterns})

    def rank(self, passes, relation, state):
        passes("toy", leak=float(relation.options.leak or 0), factor=self.factor)
        return Verdict(0.3, ("A toy ranked this.",), {"recovered": 1})

    def _read(self, job, known):
        wanted, statements = defaultdict(list), defaultdict(list)
        for hit in job.corpus.sample(1):
            wanted[hit.document].append(hit.position)
        for passage in job.corpus.passages(wanted):
            for start, end in passage.spans:
                match = SENTENCE.fullmatch(passage.text, start, end)
                keys = match and (match[2], f"… {match[2].split()[-1]}")
                if keys := tuple(key for key in keys or () if known is None or key in known):
                    sides = [(_name(match[1]), match.span(1)), (_name(match[3]), match.span(3))]
                    if job.relation.symmetric:
                        sides.sort(key=lambda side: side[0].key)
                    (x, x_span), (y, y_span) = sides
                    statements[x.key, y.key].append((x, y, Statement(passage.key, start, x_span, y_span, keys)))
        tuples = [DraftTuple(*found[0][:2], [entry[2] for entry in found]) for found in statements.values()]
        keys = sorted({key for item in tuples for statement in item.statements for key in statement.patterns})
        x, y = job.relation.slots
        patterns = [DraftPattern(key, f"#{x} {key} #{y}", "extraction", "toy", {"length": len(key)}) for key in keys]
        unused = DraftPattern("unused", "unused", "extraction")
        return Draft(tuples, [*patterns, unused], read=sum(map(len, wanted.values())))


def install(patch):
    """Stands in for the default method, and adds `half`, whose scores are half as high."""
    real_method, real_statement = registry.method_named, database.statement
    toys = {"dual-plus": Toy(), "half": Toy(0.5)}
    patch.setattr(registry, "method_named", lambda name: toys.get(name) or real_method(name))
    patch.setattr(database, "statement", lambda name: RANK if name == "rank/toy" else real_statement(name))


@pytest.fixture
def space(workspace, monkeypatch):
    """A workspace with the toy method and six sentences."""
    install(monkeypatch)
    workspace.ingest(documents(*FACTS))
    return workspace


@pytest.fixture
def learned(space):
    space.learn("capital", SEEDS, slots=("city", "country"))
    return space


if __name__ == "__main__":
    from prdual.cli import main

    install(pytest.MonkeyPatch())
    main()
