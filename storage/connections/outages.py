"""Tells a database that is away from a statement that is wrong."""

import contextlib
from collections.abc import Iterator

_SQLITE_OUTAGES = ("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY")
# The SQLSTATEs of a lost connection, a standby, an idle transaction, a deadlock, a lack of resources and a shutdown.
_POSTGRESQL_OUTAGES = ("08", "25006", "25P03", "40", "53", "57")


class OutageError(Exception):
    """The database is away, busy or full: the same work may succeed later."""


@contextlib.contextmanager
def telling_outages(*network_errors: type[OSError]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        cause = getattr(error, "orig", error)
        if (
            isinstance(cause, network_errors)
            or getattr(error, "connection_invalidated", False)
            or getattr(cause, "sqlite_errorname", "").startswith(_SQLITE_OUTAGES)
            or (getattr(cause, "sqlstate", None) or "").startswith(_POSTGRESQL_OUTAGES)
        ):
            raise OutageError(str(cause) or type(cause).__name__) from error
        raise
