"""Fetches, starts and stops the managed Neo4j."""

from prdual.server.managed import ManagedServer, ServerStatus

__all__ = ["ManagedServer", "ServerStatus"]
