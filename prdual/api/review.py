"""The verbs that ask the user about pairs and take their verdicts."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path

from prdual.api.relations import RelationVerbs, check_limit
from prdual.corrections import editing
from prdual.corrections.listing import NamedRows, read_rows, with_evidence
from prdual.errors import InputError
from prdual.model.listings import Facts, Judgments
from prdual.model.relations import CORRECTED, Correction, Judgment, Pair, Relation
from prdual.model.results import Fact, PatternVerdict, Ranking
from prdual.nlp.folding import name_key
from prdual.patterns.keys import tag_of
from prdual.review import choose_questions, shortlist
from prdual.store import graphs, relations, results
from prdual.store.corrections import is_published, save_corrections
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
            rows = [unasked[place] for place in shortlist([item.score for item in unasked], edition.cut, ask)]
            candidates = with_evidence(self.database, edition, rows)
            return self._facts(edition, choose_questions(candidates, edition.cut, ask))

        return read_steadily(self.database, name, read)

    def judge(
        self,
        name: str,
        verdicts: VerdictSource = (),
        *,
        clear: Iterable[Sequence[object]] = (),
        patterns: Mapping[str, bool | None] | None = None,
        corrections: Iterable[Correction] = (),
        learn: bool = True,
    ) -> Ranking | None:
        """Saves verdicts, and then learns again unless told not to. They stay saved even if learning fails.

        `verdicts` is a file, which may also hold corrections, or rows of (x, y, verdict), where a verdict is True,
        False, or None to skip the pair. `clear` takes back the verdicts on these pairs, the corrections from or to
        them, and the merge or split of two names. `patterns` maps a pattern, as `patterns` names it, to True to
        approve it, False to ban it, or None to take that back. If anything is refused, nothing is saved.
        """
        with self.writing():
            stored = self.relation(name)
            given, skipped, in_file = _read_verdicts(verdicts, stored)
            cleared = [_pair(row, "A pair to clear") for row in clear]
            relation = self._cleared(stored, cleared)
            relation = editing.without_confirmed(relation, [item.cells for item in given if item.verdict])
            relation = self._corrected(relation, [*in_file, *map(_checked, corrections)])
            # A correction says that its new row is true, in place of an earlier no.
            made = [item for item in relation.corrections if item.kind == "row" and item not in stored.corrections]
            rejected = {relations.pair_key(j.x, j.y, stored.symmetric) for j in stored.judgments if not j.verdict}
            rows = [(item.new[0], item.new[1]) for item in made]
            cleared += [row for row in rows if relations.pair_key(*row, stored.symmetric) in rejected]
            pattern_verdicts = self._pattern_verdicts(stored, patterns) if patterns else None
            cleared_patterns = [pattern for pattern, verdict in (patterns or {}).items() if verdict is None]
            relations.save_last_cleared(self.database, name, cleared, cleared_patterns)
            if pattern_verdicts is not None:
                relations.save_pattern_verdicts(self.database, name, pattern_verdicts)
            if relation.corrections != stored.corrections:
                save_corrections(self.database, name, relation.corrections)
            relations.save_verdicts(self.database, relation, given, skipped, cleared)
            if relation.corrections != stored.corrections and is_published(self.database, name):
                self.publish(name)
            return self.learn(name) if learn else None

    def correct(self, name: str, old: Sequence[object], new: Sequence[object], *, learn: bool = True) -> Ranking | None:
        """Lists the row `old` as `new` from now on. That is also a no for the one and a yes for the other."""
        correction = Correction("row", _pair(old, "The row to correct"), _pair(new, "The corrected row"))
        return self.judge(name, corrections=[correction], learn=learn)

    def swap(self, name: str, row: Sequence[object], *, learn: bool = True) -> Ranking | None:
        """Corrects a row whose two names stand in each other's slot."""
        return self.correct(name, row, _pair(row, "The row to swap")[::-1], learn=learn)

    def merge(self, name: str, entity: str, into: str, *, learn: bool = True) -> Ranking | None:
        """Makes one name another spelling of a second, in all of the relation's rows."""
        correction = Correction.of_names("merge", entity, into)
        return self.judge(name, corrections=[correction], learn=learn)

    def split(self, name: str, entity: str, spelling: str, *, learn: bool = True) -> Ranking | None:
        """Gives rows of their own to the sentences that have this spelling, which was wrongly taken for the entity."""
        correction = Correction.of_names("split", entity, spelling)
        return self.judge(name, corrections=[correction], learn=learn)

    def judgments(self, name: str) -> Judgments:
        """The seeds and then the verdicts, with the `corrections`. A seed with a verdict is listed by that alone."""
        relation = self.relation(name)
        standing = (judgment for judgment in relations.standing_judgments(relation) if judgment.place != CORRECTED)
        ordered = sorted(standing, key=lambda judgment: judgment.origin != "seed")
        return Judgments(ordered, relation.slots, relation.corrections)

    def pattern_verdicts(self, name: str) -> dict[str, bool]:
        """The patterns that were approved (True) or banned (False), by name."""
        return dict(sorted(relations.load_pattern_verdicts(self.database, name).values()))

    def _corrected(self, relation: Relation, corrections: Sequence[Correction]) -> Relation:
        if corrections:
            rows = NamedRows(self.database, current_edition(self.database, relation.name))
            for correction in corrections:
                relation = editing.with_correction(relation, correction, rows, rows.slots.kinds)
        return relation

    def _unasked(self, edition: Edition) -> list[results.TupleRow | Fact]:
        graph = graphs.load_graphs(self.database, edition.relation)[edition.method]
        pairs = relations.asked_pairs(self.database, edition.relation)
        asked = {key for x, y in pairs for key in graphs.judged_keys(graph, x, y, edition.symmetric)}
        return [
            item
            for item in read_rows(self.database, edition, all=True)
            if item.origin == "extracted"
            and not (asked and (item.key in asked or tuple_key(name_key(item.x), name_key(item.y)) in asked))
        ]

    def _cleared(self, relation: Relation, pairs: Sequence[Pair]) -> Relation:
        """Checks that each pair has something to take back, since a typo would otherwise clear nothing in silence."""
        if not pairs:
            return relation
        stored = relations.asked_pairs(self.database, relation.name)
        stored += relations.last_cleared(self.database, relation.name)[0]
        asked = {relations.pair_key(x, y, relation.symmetric) for x, y in stored}
        for x, y in pairs:
            before, relation = relation, editing.without(relation, (x, y))
            if relation == before and relations.pair_key(x, y, relation.symmetric) not in asked:
                raise InputError(f'"{x}, {y}" has no verdict to clear. `prdual judgments {relation.name}` lists them.')
        return relation

    def _pattern_verdicts(self, relation: Relation, changes: Mapping[str, bool | None]) -> dict[str, PatternVerdict]:
        verdicts = relations.load_pattern_verdicts(self.database, relation.name)
        names = {key: verdict.name for key, verdict in verdicts.items()}
        names |= results.pattern_names(self.database, current_edition(self.database, relation.name))
        for wanted, approved in changes.items():
            if not (keys := _pattern_keys(wanted, names)):
                if approved is None and wanted in relations.last_cleared(self.database, relation.name)[1]:
                    continue
                close = get_close_matches(wanted, names.values(), n=1)
                remedy = f'Did you mean "{close[0]}"?' if close else f"`prdual patterns {relation.name}` lists them."
                # A later `learn` may drop a pattern that was printed, and the one after bring it back.
                if approved is not False or not (key := _key_of_printed(wanted, relation.slots)):
                    raise InputError(f'"{relation.name}" has no pattern "{wanted}". {remedy}')
                self.progress.notice(f'"{wanted}" is banned, though the ranking has no such pattern now. {remedy}')
                keys, names[key] = [key], _typed(wanted)
            for key in keys:
                verdicts.pop(key, None)
                if approved is not None:
                    verdicts[key] = PatternVerdict(names[key], approved)
        return verdicts


def _pair(row: object, place: str) -> Pair:
    from prdual.request import pair_of

    return pair_of(row, place)


def _checked(item: Correction) -> Correction:
    if item.kind == "row":
        return Correction("row", _pair(item.old, "The row to correct"), _pair(item.new, "The corrected row"))
    return Correction.of_names(item.kind, *_pair(item.names, f"The pair to {item.kind}"))


def _read_verdicts(
    source: VerdictSource, relation: Relation
) -> tuple[Sequence[Judgment], Sequence[Pair], Sequence[Correction]]:
    from prdual.files.tables import read_corrections, read_skipped, read_verdicts

    if isinstance(source, str | os.PathLike):
        path, slots = Path(source), relation.slots
        return read_verdicts(path, slots), read_skipped(path, slots), read_corrections(path, slots)
    given, skipped = [], []
    for number, row in enumerate(source, 1):
        if len(row) != 3 or row[2] not in _VERDICTS:
            raise InputError(f"Verdict {number} is {row!r}, but it should be two names and then True, False or None.")
        x, y = _pair(row[:2], f"Verdict {number}")
        if (verdict := _VERDICTS[row[2]]) is None:
            skipped.append((x, y))
        else:
            given.append(Judgment(x, y, verdict, "judged"))
    return given, skipped, ()


def _typed(name: str) -> str:
    """Three dots may stand for a gap."""
    return " ".join(name.replace("...", "…").split())


def _pattern_keys(wanted: str, names: Mapping[str, str]) -> list[str]:
    """Patterns that print alike are one to the user."""
    keys = [key for key, name in names.items() if name == wanted]
    return keys or [key for key, name in names.items() if _typed(name).casefold() == _typed(wanted).casefold()]


def _key_of_printed(name: str, slots: Pair) -> str:
    """Nothing if no pattern prints like this. A search pattern, which has quotes and no slots, is its own key."""
    marks = dict(zip(map(tag_of, slots), ("#x", "#y"), strict=True))
    tags = "|".join(map(re.escape, sorted(marks, key=len, reverse=True)))
    key = re.sub(rf"(?:{tags})(?!\w)", lambda tag: marks[tag[0]], _typed(name))
    return key if key.count("#x") == key.count("#y") == 1 or ("#" not in key and key.count('"') >= 2) else ""
