"""Turns the files that people have into documents. A format's library is imported when a file needs it."""

from prdual.files.files import read_documents, total_bytes

__all__ = ["read_documents", "total_bytes"]
