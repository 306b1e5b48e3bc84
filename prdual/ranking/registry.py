"""The methods by name. Each is imported only when it is asked for."""

from importlib import import_module

from prdual.errors import UsageError
from prdual.ranking.method import Method

METHODS = {
    "dual-plus": "prdual.learning.method",
    "dual-ext": "prdual.ranking.published",
    "dual-sch": "prdual.ranking.published",
    "dual-combine": "prdual.ranking.published",
    "snowball": "prdual.ranking.snowball",
    "qxtract-snowball": "prdual.ranking.snowball",
}
"""Each module has a function `method(name) -> Method`."""


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise UsageError(f'There is no method "{name}". Choose one of: {", ".join(METHODS)}.')
    method: Method = import_module(METHODS[name]).method(name)
    return method
