"""A code or a session's secret is stored only as its digest, so a copy of the database lets nobody in."""

import hashlib


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
