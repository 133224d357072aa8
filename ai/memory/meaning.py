"""Search by meaning, where an embedding model is set."""

import asyncio
from array import array
from collections.abc import Sequence
from heapq import nlargest
from math import hypot
from operator import mul
from statistics import median

from ai.model import Consultation
from storage.database import Database
from storage.talk.search import Hit
from storage.talk.threads import Thread
from storage.talk.vectors import Embedded, find_unembedded, read_vectors, save_vectors

_BATCH = 100
_LONGEST = 1000  # characters of a message that are embedded
_NEAREST = 30
_NEAR_ENOUGH = 0.2


async def embed_some(database: Database, model: Consultation) -> bool:
    """One call's worth of the user's indexed messages. Returns whether more are left."""
    async with database.read() as connection:
        batch = await find_unembedded(connection, model.user_id, _BATCH)
    wanted = [message for message in batch if message.text.strip() and not message.aside]
    vectors = await model.embed([message.text[:_LONGEST] for message in wanted]) if wanted else []
    packed = {message.id: _unit(vector).tobytes() for message, vector in zip(wanted, vectors, strict=True)}
    if batch:
        async with database.write() as connection:
            await save_vectors(connection, [(message, packed.get(message.id, b"")) for message in batch])
    return len(batch) == _BATCH


async def find_near(query: str, thread: Thread, database: Database, model: Consultation) -> list[Hit]:
    """The messages that stand out as close to the query, each with a strength of at most 1."""
    wanted = _unit((await model.embed([query]))[0])
    async with database.read() as connection:
        stored = await read_vectors(connection, thread)
    return await asyncio.to_thread(_nearest, wanted, stored)


def _nearest(wanted: "array[float]", stored: Sequence[Embedded]) -> list[Hit]:
    size = len(wanted.tobytes())
    alike = [(sum(map(mul, wanted, array("f", one.vector))), one) for one in stored if len(one.vector) == size]
    # Models differ in how alike they find any two texts, so likeness counts from the user's usual.
    usual = median(likeness for likeness, _ in alike) if alike else 1
    if usual >= 1:
        return []
    nearest = nlargest(_NEAREST, alike, key=lambda pair: pair[0])
    hits = [Hit(one.id, one.session_id, one.at, (likeness - usual) / (1 - usual), 0) for likeness, one in nearest]
    return [hit for hit in hits if hit.strength >= _NEAR_ENOUGH]


def _unit(vector: Sequence[float]) -> "array[float]":
    length = hypot(*vector) or 1
    return array("f", (value / length for value in vector))
