"""An album arrives as a message for each photo. They are stored so, and become one turn once all have come."""

import asyncio
from datetime import UTC, datetime

from bot.patience import until_database_answers
from bot.turn.incoming import Incoming
from storage.database import Database
from storage.service import queue

_NEXT_PHOTO_WITHIN = 1.0  # seconds


@until_database_answers
async def gather_album(database: Database, first: Incoming) -> None:
    """The turn with the caption takes the photos that have none. Any other caption is a message of its own."""
    while True:
        async with database.write() as connection:
            jobs = await queue.next_jobs(connection, first.channel, first.chat)
            waiting = {job: Incoming.model_validate_json(job.request) for job in jobs}
            album = {job: photo for job, photo in waiting.items() if photo.album == first.album}
            if not album:  # another worker has gathered it
                return
            quiet = (datetime.now(UTC) - max(job.arrived_at for job in album)).total_seconds()
            if quiet >= _NEXT_PHOTO_WITHIN:
                head, *others = [job for job in album if album[job].text] or [
                    max(album, key=lambda job: _is_photo(album[job]))
                ]
                taken = [job for job in album if job != head and job not in others]
                album[head].more_photos = [
                    upload for job in taken if _is_photo(album[job]) and (upload := album[job].upload)
                ]
                for job in (head, *others):
                    await queue.rewrite(connection, job, album[job].model_copy(update={"album": None}).stored())
                for job in taken:
                    await queue.settle(connection, {job.id: None})
                return
        await asyncio.sleep(_NEXT_PHOTO_WITHIN - quiet)


def _is_photo(item: Incoming) -> bool:
    """An album may hold videos too."""
    return item.upload is not None and item.upload.kind == "photo"
