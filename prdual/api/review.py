"""The verbs that ask the user about pairs and take their verdicts."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path

from prdual.api.relations import RelationVerbs, check_limit
from prdual.errors import InputError
from prdual.model.listings import Facts, Judgments
from prdual.model.relations import Judgment, Pair, Relation
from prdual.model.results import PatternVerdict, Ranking
from prdual.nlp.folding import name_key
from prdual.review import choose_questions, shortlist
from prdual.store import graphs, relations, results
from prdual.store.editions import Edition, current_edition, read_steadily
from prdual.store.keys import tuple_key

VerdictSource = str | os.PathLike[str] | Iterable[Sequence[object]]

_VERDICTS: Mapping[object, bool | None] = {True: True, "yes": True, False: False, "no": False, None: None, "": None}


class ReviewVerbs(RelationVerbs):
    def review(self, name: str, ask: int = 10) -> Facts:
        """The pairs whose verdicts would teach most. None was judged or skipped before."""
        check_limit(ask)

        def read(edition: Edition) -> Facts:
            unasked = self._unasked(edition)
            places = shortlist([item.score for item in unasked], edition.cut, ask)
            candidates = self._facts(edition, [unasked[place] for place in places])
            return Facts(choose_questions(candidates, edition.cut, ask), edition.slots, edition.cut, edition.method)

        return read_steadily(self.database, name, read)

    def judge(
        self,
        name: str,
        verdicts: VerdictSource = (),
        *,
        clear: Iterable[Sequence[object]] = (),
        patterns: Mapping[str, bool | None] | None = None,
        learn: bool = True,
    ) -> Ranking | None:
        """Saves verdicts, and then learns again unless told not to. They stay saved even if learning fails.

        `verdicts` is a file or rows of (x, y, verdict), where a verdict is True, False, or None to skip the pair.
        `clear` takes back the verdicts on these pairs. `patterns` maps a pattern, as `patterns` names it, to True to
        approve it, False to ban it, or None to take that back.
        """
        from prdual.request import pair_of

        with self.writing():
            relation = self.relation(name)
            given, skipped = _read_verdicts(verdicts, relation)
            cleared = self._judged(relation, [pair_of(row, "A pair to clear") for row in clear])
            if patterns:
                relations.save_pattern_verdicts(self.database, name, self._pattern_verdicts(name, patterns))
            relations.save_verdicts(self.database, relation, given, skipped, cleared)
            return self.learn(name) if learn else None

    def judgments(self, name: str) -> Judgments:
        """The seeds, and then the verdicts. A seed that got a verdict is listed by that alone."""
        relation = self.relation(name)
        standing = relations.standing_judgments(relation)
        return Judgments(sorted(standing, key=lambda judgment: judgment.origin != "seed"), relation.slots)

    def pattern_verdicts(self, name: str) -> dict[str, bool]:
        """The patterns that were approved (True) or banned (False), by name."""
        return dict(sorted(relations.load_pattern_verdicts(self.database, name).values()))

    def _unasked(self, edition: Edition) -> list[results.TupleRow]:
        graph = graphs.load_graphs(self.database, edition.relation)[edition.method]
        pairs = relations.asked_pairs(self.database, edition.relation)
        asked = {key for x, y in pairs for key in graphs.judged_keys(graph, x, y, edition.symmetric)}
        return [
            item
            for item in results.read_tuples(self.database, edition, all=True)
            if item.origin == "extracted"
            and not (asked and (item.key in asked or tuple_key(name_key(item.x), name_key(item.y)) in asked))
        ]

    def _judged(self, relation: Relation, pairs: list[Pair]) -> list[Pair]:
        """Checks that each pair has a verdict or a skip, since a typo would otherwise clear nothing in silence."""
        stored = relations.asked_pairs(self.database, relation.name) if pairs else []
        asked = {relations.pair_key(x, y, relation.symmetric) for x, y in stored}
        for x, y in pairs:
            if relations.pair_key(x, y, relation.symmetric) not in asked:
                raise InputError(f'"{x}, {y}" has no verdict to clear. `prdual judgments {relation.name}` lists them.')
        return pairs

    def _pattern_verdicts(self, name: str, changes: Mapping[str, bool | None]) -> dict[str, PatternVerdict]:
        verdicts = relations.load_pattern_verdicts(self.database, name)
        names = {key: verdict.name for key, verdict in verdicts.items()}
        names |= results.pattern_names(self.database, current_edition(self.database, name))
        for wanted, approved in changes.items():
            for key in _pattern_keys(wanted, names, name):
                verdicts.pop(key, None)
                if approved is not None:
                    verdicts[key] = PatternVerdict(names[key], approved)
        return verdicts


def _read_verdicts(source: VerdictSource, relation: Relation) -> tuple[Sequence[Judgment], Sequence[Pair]]:
    from prdual.files.tables import read_skipped, read_verdicts
    from prdual.request import pair_of

    if isinstance(source, str | os.PathLike):
        return read_verdicts(Path(source), relation.slots), read_skipped(Path(source), relation.slots)
    given, skipped = [], []
    for number, row in enumerate(source, 1):
        if len(row) != 3 or row[2] not in _VERDICTS:
            raise InputError(f"Verdict {number} is {row!r}, but it should be two names and then True, False or None.")
        x, y = pair_of(row[:2], f"Verdict {number}")
        if (verdict := _VERDICTS[row[2]]) is None:
            skipped.append((x, y))
        else:
            given.append(Judgment(x, y, verdict, "judged"))
    return given, skipped


def _pattern_keys(wanted: str, names: Mapping[str, str], relation: str) -> list[str]:
    """Patterns that print alike are one to the user. Three dots may stand for a gap."""

    def typed(name: str) -> str:
        return " ".join(name.replace("...", "…").split()).casefold()

    keys = [key for key, name in names.items() if name == wanted]
    if keys := keys or [key for key, name in names.items() if typed(name) == typed(wanted)]:
        return keys
    close = get_close_matches(wanted, names.values(), n=1)
    remedy = f'Did you mean "{close[0]}"?' if close else f"`prdual patterns {relation}` lists them."
    raise InputError(f'"{relation}" has no pattern "{wanted}". {remedy}')
