"""Names a relation that the user did not name, so that it takes the place of no unrelated one."""

from itertools import count

from prdual.model.relations import Relation
from prdual.request import Request
from prdual.store import relations
from prdual.store.database import Database


def free_name(database: Database, request: Request, seed_file: str | None) -> str:
    """The request's own name, or else that name with a number, unless an earlier run of the same has one already."""
    files = relations.seed_files(database)
    names = (f"{request.name}-{number}" if number > 1 else request.name for number in count(1))
    candidates = [next(names) for _ in range(len(files) + 1)]
    for name in filter(files.__contains__, candidates):
        same_file = seed_file is not None and files[name] == seed_file
        if _continues(request, relations.load_relation(database, name), same_file=same_file):
            return name
    return next(name for name in candidates if name not in files)


def _continues(request: Request, stored: Relation, *, same_file: bool) -> bool:
    """Whether the request is about that relation. A seed file may be edited, moved, or written over with another."""
    if request.seeds is None:
        return not set(request.hints or ()).isdisjoint(stored.hints)
    given, known = (
        {relations.pair_key(item.x, item.y, symmetric=True) for item in judgments if item.origin == "seed"}
        for judgments in (request.seeds.judgments, stored.judgments)
    )
    slots = {slot.casefold() for slot in request.seeds.slots}
    same_slots = slots == {slot.casefold() for slot in stored.all_slots} and not request.seeds.unnamed
    shared = len(given & known)
    if same_file:
        return same_slots or shared > 0
    return shared > 0 and 2 * shared >= min(len(given), len(known))
