"""The verb that compares methods on a relation."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from prdual.api.relations import RelationVerbs
from prdual.errors import InputError, UsageError
from prdual.model.evaluation import Comparison, Estimates
from prdual.model.relations import Relation
from prdual.outputs import destination, replacing
from prdual.store import graphs

if TYPE_CHECKING:
    from prdual.files.tables import GoldPair

    GoldSource = str | os.PathLike[str] | Iterable[Sequence[object]]

PICTURES = (".svg", ".png", ".pdf")


class EvaluateVerb(RelationVerbs):
    def evaluate(
        self,
        name: str,
        gold: GoldSource | None = None,
        *,
        methods: str | Iterable[str] = (),
        partial: bool = False,
        curves: str | os.PathLike[str] | None = None,
    ) -> Comparison | Estimates:
        """Measures methods against true pairs, or with none estimates from held-out seeds. No ranking changes.

        `gold` is a file or a list of pairs, where a name may be a list: the name, then its aliases. `partial` says
        that it covers only some subjects. `methods` may be "all", and by default are those learned for the relation.
        `curves` names a picture to draw.
        """
        from prdual import evaluate

        if gold is None and (partial or curves):
            raise UsageError("--partial and --curves need a table of true pairs. Give one with --gold.")
        picture = _picture(curves) if curves else None
        with self.writing():
            relation = self.relation(name)
            chosen = self._methods(relation, [methods] if isinstance(methods, str) else list(methods))
            if gold is None:
                return evaluate.estimate(self._learner(), relation, chosen)
            comparison = evaluate.compare(self._learner(), relation, chosen, _pairs(gold, relation.all_slots), partial)
        if picture:
            from prdual.evaluate.curves import draw

            with replacing(picture) as draft:
                draw({name: {item.method: (item.curve, item.at_cut) for item in comparison}}, draft)
        return comparison

    def _methods(self, relation: Relation, named: list[str]) -> list[str]:
        from prdual.ranking import registry

        methods = [method for name in named for method in (registry.METHODS if name == "all" else [name])]
        for method in methods:
            registry.method_named(method)
        learned = [relation.method, *sorted(graphs.load_graphs(self.database, relation.name))]
        return list(dict.fromkeys(methods or learned))


def _pairs(gold: GoldSource, slots: Sequence[str]) -> Sequence[GoldPair]:
    from prdual.files.tables import GoldPair, read_gold

    if isinstance(gold, str | os.PathLike):
        return read_gold(Path(gold), slots)
    pairs = []
    for row in gold:
        sides = [] if isinstance(row, str) else [side if isinstance(side, list | tuple) else [side] for side in row]
        if not 2 <= len(sides) <= len(slots) or not all(sides[:2]):
            raise InputError(f"A true pair is two names, or two lists of spellings, not {row!r}.")
        sides += [[]] * (len(slots) - len(sides))
        x, y, *further = (tuple(str(name) for name in side if name not in (None, "")) for side in sides)
        pairs.append(GoldPair(x, y, further=tuple(further)))
    if not pairs:
        raise InputError("The list of true pairs is empty. Give None to estimate from the seeds.")
    return pairs


def _picture(name: str | os.PathLike[str]) -> Path:
    path = Path(name).expanduser()
    if path.suffix.lower() not in PICTURES or path.is_dir():
        raise UsageError(f"The curves are a picture. Name a file that ends in {', '.join(PICTURES)}, not {path}.")
    return destination(path)
