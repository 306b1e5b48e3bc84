"""How to reach a Neo4j server."""

import re
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Connection:
    uri: str
    user: str
    password: str = field(repr=False)
    database: str | None = None

    @property
    def address(self) -> str:
        """The URI as it may be shown: without a user and password that were written into it."""
        return re.sub(r"(?<=://).*@|^[^/]*@", "", self.uri)
