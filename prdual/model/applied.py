"""What an exported relation gives on new documents."""

from collections.abc import Iterable, Sequence

from prdual.model.documents import Unreadable
from prdual.model.listings import Facts
from prdual.model.results import Fact


class Applied(Facts):
    """The facts, with how much text was gone through for them."""

    def __init__(
        self,
        items: Iterable[Fact],
        relation: str,
        slots: Sequence[str],
        cut: float,
        documents: int,
        sentences: int,
        read: int,
        unreadable: tuple[Unreadable, ...],
    ) -> None:
        super().__init__(items, slots, cut, "exported")
        self.relation, self.documents, self.unreadable = relation, documents, unreadable
        self.sentences, self.read = sentences, read
        """How many sentences there were, and how many of them were parsed."""
