"""Leaves a public label, such as `Entity`, to a user who has put a constraint on it.

prdual's nodes could not obey that constraint, and would stand in the way of the user's own. They then have only their
private label, such as `PrdualEntity`.
"""

from prdual.model.progress import Progress
from prdual.store.database import Database
from prdual.store.failures import StatementError
from prdual.store.keys import BATCH
from prdual.store.retries import retried
from prdual.store.schema import read_store, update_store

PUBLIC_LABELS = frozenset({"Document", "Sentence", "Relation", "Tuple", "Entity", "Pattern", "Context", "Judgment"})


@retried
def settle_labels(database: Database, progress: Progress) -> None:
    """Follows the user's constraints as they are now. The caller holds the writers' lock."""
    before = frozenset(read_store(database).withheld)
    try:
        now = PUBLIC_LABELS.intersection(database.read("schema/constrained_labels")[0]["labels"])
    except StatementError:
        # This user may not list constraints.
        now = before
    database.withheld = now
    for label in sorted(now - before):
        progress.notice(f"You have a constraint on :{label}, so prdual's nodes have only the label :Prdual{label}.")
    for label in sorted(now ^ before):
        name = "schema/remove_label" if label in now else "schema/restore_label"
        database.write_in_parts(name, label=label, batch=BATCH)
    if now != before:
        update_store(database, withheld=sorted(now))
