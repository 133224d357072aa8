"""An album's photos, or a burst of bank messages, are stored one by one, and become one turn once all have come."""

import asyncio
from datetime import UTC, datetime

from ai.intents.files import BookPosted
from bot.patience import until_database_answers
from bot.turn.incoming import Incoming
from storage.database import Database
from storage.service import queue
from storage.service.queue import Job

BURST = "inbox"  # as an album's id
_LONGEST_BURST = 20
_NEXT_WITHIN = 1.0  # seconds

Album = dict[Job, Incoming]


@until_database_answers
async def gather_album(database: Database, first: Incoming) -> None:
    while True:
        async with database.write() as connection:
            jobs = await queue.next_jobs(connection, first.channel, first.chat)
            waiting = [(job, Incoming.model_validate_json(job.request)) for job in jobs]
            album = dict([(job, item) for job, item in waiting if item.album == first.album][:_LONGEST_BURST])
            if not album:  # another worker has gathered it
                return
            quiet = (datetime.now(UTC) - max(job.arrived_at for job in album)).total_seconds()
            if quiet >= _NEXT_WITHIN:
                kept = _of_a_burst(album) if first.album == BURST else _of_photos(album)
                for job, item in kept.items():
                    await queue.rewrite(connection, job, item.model_copy(update={"album": None}).stored())
                for job in album.keys() - kept.keys():
                    await queue.settle(connection, {job.id: None})
                return
        await asyncio.sleep(_NEXT_WITHIN - quiet)


def _of_a_burst(album: Album) -> Album:
    head = next(iter(album))
    entries = [entry for item in album.values() if isinstance(item.event, BookPosted) for entry in item.event.entries]
    return {head: album[head].model_copy(update={"event": BookPosted(entries=entries)})}


def _of_photos(album: Album) -> Album:
    """The turn with the caption takes the photos that have none. Any other caption is a message of its own."""
    head, *others = [job for job in album if album[job].text] or [max(album, key=lambda job: _is_photo(album[job]))]
    taken = [item for job, item in album.items() if job != head and job not in others]
    album[head].more_photos = [item.upload for item in taken if _is_photo(item) and item.upload]
    return {job: album[job] for job in (head, *others)}


def _is_photo(item: Incoming) -> bool:
    """An album may hold videos too."""
    return item.upload is not None and item.upload.kind == "photo"
