"""The verbs that ask the user about pairs and take their verdicts."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from pathlib import Path

from prdual.api.relations import RelationVerbs, check_limit
from prdual.corrections import editing
from prdual.corrections.listing import NamedRows, read_rows, with_evidence
from prdual.errors import InputError
from prdual.model.listings import Facts, Judgments
from prdual.model.relations import CORRECTED, MOST_SLOTS, Cells, Correction, Judgment, Pair, Relation, padded, swapped
from prdual.model.results import Fact, PatternVerdict, Ranking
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
        them, and the merge or split of two names. A relation's further cells follow x and y, or are all left out to
        speak of the pair. `patterns` maps a pattern, as `patterns` names it, to True to
        approve it, False to ban it, or None to take that back. If anything is refused, nothing is saved.
        """
        with self.writing():
            stored = self.relation(name)
            given, skipped, in_file = _read_verdicts(verdicts, stored)
            width = len(stored.all_slots)
            cleared = [own for row in clear for own in self._meant(stored, _cells(row, "A pair to clear", width))]
            relation = self._cleared(stored, cleared)
            relation = editing.without_confirmed(relation, [item.cells for item in given if item.verdict])
            relation = self._corrected(relation, [*in_file, *(_checked(item, width) for item in corrections)])
            # A correction says that its new row is true, in place of an earlier no.
            made = [item for item in relation.corrections if item.kind == "row" and item not in stored.corrections]
            rejected = {relations.row_key(j.cells, stored.symmetric) for j in stored.judgments if not j.verdict}
            cleared += [item.new for item in made if relations.row_key(item.new, stored.symmetric) in rejected]
            given = self._with_pairs_rejected(relation, given)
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
        correction = Correction("row", _cells(old, "The row to correct"), _cells(new, "The corrected row"))
        return self.judge(name, corrections=[correction], learn=learn)

    def swap(self, name: str, row: Sequence[object], *, learn: bool = True) -> Ranking | None:
        """Corrects a row whose two names stand in each other's slot."""
        return self.correct(name, row, swapped(_cells(row, "The row to swap")), learn=learn)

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
        standing = (judgment for judgment in relations.standing_rows(relation) if judgment.place != CORRECTED)
        ordered = sorted(standing, key=lambda judgment: judgment.origin != "seed")
        return Judgments(ordered, relation.all_slots, relation.corrections)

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
        asked = {
            (key, *relations.row_key(cells, symmetric=False)[2:])
            for cells in relations.asked_rows(self.database, edition.relation)
            for key in graphs.judged_keys(graph, cells[0], cells[1], edition.symmetric)
        }

        def was_asked(item: results.TupleRow | Fact) -> bool:
            x, y, *further = relations.row_key(item.cells if isinstance(item, Fact) else item[:2], symmetric=False)
            return (item.key, *further) in asked or (tuple_key(x, y), *further) in asked

        rows = read_rows(self.database, edition, all=True)
        return [item for item in rows if item.origin == "extracted" and not (asked and was_asked(item))]

    def _with_pairs_rejected(self, relation: Relation, given: Sequence[Judgment]) -> Sequence[Judgment]:
        """A no for the last row that a pair has left is a no for the pair, from which the ranking can learn."""
        if all(item.of_pair for item in given):
            return given
        key = partial(relations.row_key, symmetric=relation.symmetric)
        rejected = {key(item.cells) for item in (*relation.judgments, *given) if not item.verdict}
        rows = NamedRows(self.database, current_edition(self.database, relation.name))(relation, ())
        listed = {key(row.cells) for row in rows if any(row.further)}
        lost = {own[:2] for own in listed} - {own[:2] for own in listed - rejected}
        return [
            replace(item, of_pair=True) if key(item.cells) in listed and key(item.cells)[:2] in lost else item
            for item in given
        ]

    def _meant(self, relation: Relation, cells: Cells) -> list[Cells]:
        """A pair with no verdict of its own stands for its rows that have one."""
        key = partial(relations.row_key, symmetric=relation.symmetric)
        asked = relations.asked_rows(self.database, relation.name) if relation.further_slots else []
        asked += [item.old for item in relation.corrections if item.kind == "row" and relation.further_slots]
        rows = [row for row in asked if key(row)[:2] == key(cells)]
        return rows if rows and key(cells) not in map(key, rows) else [cells]

    def _cleared(self, relation: Relation, rows: Sequence[Cells]) -> Relation:
        """Checks that each row has something to take back, since a typo would otherwise clear nothing in silence."""
        if not rows:
            return relation
        stored = relations.asked_rows(self.database, relation.name)
        stored += relations.last_cleared(self.database, relation.name)[0]
        asked = {relations.row_key(cells, relation.symmetric) for cells in stored}
        asked |= {key[:2] for key in asked}
        for cells in rows:
            before, relation = relation, editing.without(relation, cells)
            if relation == before and relations.row_key(cells, relation.symmetric) not in asked:
                shown = ", ".join(filter(None, cells))
                raise InputError(f'"{shown}" has no verdict to clear. `prdual judgments {relation.name}` lists them.')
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


def _cells(row: object, place: str, most: int = MOST_SLOTS) -> Cells:
    from prdual.request import cells_of

    return cells_of(row, place, most)


def _checked(item: Correction, width: int) -> Correction:
    if item.kind == "row":
        old, new = _cells(item.old, "The row to correct", width), _cells(item.new, "The corrected row", width)
        return Correction("row", old, (*new, *old[len(new) :])).widened(width)
    old_name, new_name = _cells(item.names, f"The pair to {item.kind}")
    return Correction.of_names(item.kind, old_name, new_name)


def _read_verdicts(
    source: VerdictSource, relation: Relation
) -> tuple[Sequence[Judgment], Sequence[Cells], Sequence[Correction]]:
    from prdual.files.tables import read_corrections, read_skipped, read_verdicts

    slots = relation.all_slots
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        return read_verdicts(path, slots), read_skipped(path, slots), read_corrections(path, slots)
    given, skipped = [], []
    for number, row in enumerate(source, 1):
        if not 2 < len(row) <= len(slots) + 1 or row[-1] not in _VERDICTS:
            cells = "two names" if len(slots) == 2 else f"two to {len(slots)} cells"
            raise InputError(f"Verdict {number} is {row!r}, but it should be {cells} and then True, False or None.")
        named = padded(_cells(row[:-1], f"Verdict {number}"), len(slots))
        if (verdict := _VERDICTS[row[-1]]) is None:
            skipped.append(named)
        else:
            given.append(Judgment.of_row(named, verdict, "judged"))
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
