"""PostgreSQL's addresses as hosts hand them out."""

import re

from sqlalchemy import URL

# Meant for other clients. asyncpg would pass them on to the server as settings, which refuses them.
_FOREIGN = re.compile(
    "channel_binding|connect_timeout|gssencmode|keepalives.*|tcp_user_timeout|sslsni|sslcompression"  # libpq's
    "|pgbouncer|schema|connection_limit|pool_timeout|statement_cache_size"  # Prisma's
    "|ssl|supa|uselibpqcompat"
)
_NEON_POOLER = re.compile(r"-pooler(?=\..*\.neon\.tech$)")
_SUPABASE_POOLER, _SESSION_PORT = ".pooler.supabase.com", 5432


def plain_address(url: URL) -> URL:
    """For asyncpg or pg_dump. Daftar needs real sessions, so a host's transaction pool gives way to its direct door."""
    query = {name: value for name, value in url.query.items() if not _FOREIGN.fullmatch(name)}
    if url.query.get("ssl") in ("true", "1", "require"):
        query.setdefault("sslmode", "require")
    if query.get("sslmode") == "no-verify":
        query["sslmode"] = "require"
    host = url.host and _NEON_POOLER.sub("", url.host)
    port = _SESSION_PORT if host and host.endswith(_SUPABASE_POOLER) else url.port
    return url.set(drivername="postgresql", host=host, port=port, query=query)
