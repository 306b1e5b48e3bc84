"""Says in the user's terms what a driver error means."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from neo4j import exceptions

from prdual.errors import ServerError
from prdual.model.connection import Connection

SUPPORTED = "prdual needs Neo4j 5.26 or later"
_ADDRESS = re.compile(
    r"(bolt|neo4j)(\+s|\+ssc)?://([\w-]{1,63}(\.[\w-]{1,63})*\.?|\[[\w:.%]+\])(:(?P<port>\d{1,5}))?/?(\?.*)?"
)
_MORE_MEMORY = "Give it a larger heap: for the managed server, run `prdual db stop` and raise PRDUAL_SERVER_MB."
_AGAIN = "Nothing that was finished is lost: run the command again."


class StatementError(ServerError):
    """The server found fault with a statement."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message)
        self.code = code


class TransientError(ServerError):
    """The server rolled the work back, and may well accept it a moment later."""

    given_up = False
    """Whether it has been retried for long enough, so that no caller starts on it again."""


class DisconnectedError(ServerError):
    """The server is gone, or cannot be used until it is restarted."""


class UnavailableError(DisconnectedError):
    """The server runs, but its database does not."""


class HaltedError(UnavailableError):
    """The database has shut itself off after a failed write."""


def check_address(connection: Connection) -> None:
    parts = _ADDRESS.fullmatch(connection.uri)
    if not parts or int(parts["port"] or 0) > 65535:
        raise ServerError(
            f"{connection.address} is not a Neo4j address. It should look like bolt://localhost:7687 or neo4j+s://HOST."
        )


@contextmanager
def explained(connection: Connection) -> Iterator[None]:
    try:
        yield
    except exceptions.Neo4jError as error:
        raise _refusal(error, connection) from error
    except exceptions.SessionExpired as error:
        raise TransientError(_unreachable(error, connection)) from error
    except exceptions.DriverError as error:
        raise DisconnectedError(_unreachable(error, connection)) from error


def _unreachable(error: exceptions.DriverError, connection: Connection) -> str:
    address, detail = connection.address, str(error)
    if isinstance(error, exceptions.UnsupportedServerProduct) or re.search("Bolt Protocol|Notification filter", detail):
        return f"The server at {address} is too old, or is not Neo4j: {SUPPORTED}."
    if isinstance(error, exceptions.ConfigurationError):
        return f"{address} cannot be used: {detail}"
    if "looks like HTTP" in detail:
        return f"{address} answers in HTTP. Give the server's Bolt port, which is usually 7687."
    if re.search("SSL|encrypted connection", detail):
        return f"No encrypted connection to {address} could be made. Check its certificate, and the +s in the address."
    if re.search("Couldn't connect|resolve|routing information", detail):
        return f"No Neo4j server answers at {address}. Check the address, and that the server is running."
    return f"The connection to Neo4j at {address} was lost. {_AGAIN}"


def _refusal(error: exceptions.Neo4jError, connection: Connection) -> ServerError:
    code, detail, server = error.code or "", error.message or "", f"Neo4j at {connection.address}"
    name = code.rpartition(".")[2]
    if name in ("Unauthorized", "AuthenticationRateLimit"):
        return ServerError(
            f'{server} refused the password of user "{connection.user}". Check NEO4J_USERNAME and NEO4J_PASSWORD.'
        )
    if name == "DatabaseNotFound":
        return ServerError(f'{server} has no database "{connection.database}". Check NEO4J_DATABASE, or unset it.')
    if "No space left" in detail or name in ("TransactionLogError", "TransactionCommitFailed"):
        return HaltedError(f"{server} could not write to its disk, which may be full. Free some space. {_AGAIN}")
    if "needs to be restarted" in detail:
        return HaltedError(f"{server} has halted, as it does when its disk is full. Free some space and restart it.")
    # In a cluster, another member may have the database.
    if name == "DatabaseUnavailable" and not connection.uri.startswith("neo4j"):
        return UnavailableError(f"{server} runs, but its database does not. Check its disk and log, and restart it.")
    if "Memory" in name:
        return ServerError(f"{server} ran out of memory ({detail}). {_MORE_MEMORY}")
    if error.is_retryable() or name in ("Terminated", "LockClientStopped"):
        kind = TransientError if error.is_retryable() else ServerError
        return kind(f"{server} broke off the work: {detail} {_AGAIN}")
    return StatementError(f"{server} says: {detail}", name)
