"""Turns the driver's own types into plain Python values."""

from typing import Any

from neo4j.graph import Entity, Path
from neo4j.time import Date, DateTime, Duration, Time


def plain_value(value: Any) -> Any:
    """A node or an edge becomes its properties, a path its nodes, and a time its ISO text."""
    if isinstance(value, Date | DateTime | Duration | Time):
        return value.iso_format()
    if isinstance(value, Path):
        return plain_value(value.nodes)
    if isinstance(value, Entity | dict):
        return {key: plain_value(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain_value(item) for item in value]
    if isinstance(value, bytes | bytearray):
        return value.hex()
    return value
