"""The errors that prdual raises. Each message says what happened, where, and what to do."""


class PrdualError(Exception):
    """The job failed. The command line prints the message and exits with 1."""


class UsageError(PrdualError):
    """The call itself was wrong. The command line exits with 2."""


class InputError(PrdualError):
    """A file is missing, empty, malformed or past a limit."""


class ServerError(PrdualError):
    """Neo4j could not be fetched, started, reached or used."""


class ModelError(PrdualError):
    """A spaCy pipeline or the sentence encoder could not be fetched or loaded."""


class EmptyWorkspaceError(PrdualError):
    """The workspace does not exist, or nothing was ever ingested into it."""
