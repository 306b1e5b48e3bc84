"""Finds the user's own server in the arguments and in the usual environment variables."""

import os
import re
from urllib.parse import unquote

from prdual.model.connection import Connection

_CREDENTIALS = re.compile(r"(?P<scheme>[\w+]+://)(?P<user>[^:/]*)(?::(?P<password>.*))?@(?P<host>[^@]*)")


def remote_connection(
    uri: str | None, user: str | None, password: str | None, database: str | None
) -> Connection | None:
    """None when no server is named, which leaves the managed one."""
    uri = uri or os.environ.get("NEO4J_URI")
    if not uri:
        return None
    if written := _CREDENTIALS.fullmatch(uri):
        uri = written["scheme"] + written["host"]
        user = user or unquote(written["user"])
        password = password or unquote(written["password"] or "")
    return Connection(
        uri,
        user or os.environ.get("NEO4J_USERNAME") or "neo4j",
        password or os.environ.get("NEO4J_PASSWORD", ""),
        database or os.environ.get("NEO4J_DATABASE") or None,
    )
