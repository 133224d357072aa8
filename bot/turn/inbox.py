"""Takes what a phone's forwarding app posts. Only a bank's message is kept; any other text is dropped at the door."""

import contextlib
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from aiohttp import web
from aiolimiter import AsyncLimiter
from pydantic import AliasChoices, AliasPath, BaseModel, Field, TypeAdapter, ValidationError

from ai.context import Context
from ai.intents.entries import RecordEntry
from ai.intents.files import BookPosted
from ai.long_texts import read_apart
from ai.masking import INBOX_PATH, mask
from ai.parser.bank import read_posted
from bot.turn.albums import BURST
from bot.turn.assistant import Assistant
from bot.turn.channel import Channel
from bot.turn.incoming import LONGEST_MESSAGE, Incoming
from bot.turn.worker import Worker
from storage.books.ledger import read_accounts
from storage.books.marks import find_by_marks
from storage.books.terms import read_terms
from storage.service.inboxes import inbox_owner
from storage.talk.threads import find_thread

LARGEST_POST = 32 * 1024  # bytes
POSTS_A_MINUTE = 60
_OLDEST = timedelta(5 * 365)
_MOMENT = TypeAdapter(datetime)


class _Post(BaseModel):
    text: str = Field(validation_alias=AliasChoices("text", "message", "content", AliasPath("payload", "message")))
    sent: Any = Field(
        None,
        validation_alias=AliasChoices("sentStamp", "receivedStamp", "timestamp", AliasPath("payload", "receivedAt")),
    )

    def sent_at(self, now: datetime, zone: ZoneInfo) -> datetime | None:
        with contextlib.suppress(ValidationError):
            moment = _MOMENT.validate_python(self.sent)
            moment = moment if moment.tzinfo else moment.replace(tzinfo=zone)
            return min(moment, now).astimezone(zone) if moment > now - _OLDEST else None
        return None


class Inbox:
    def __init__(self, assistant: Assistant, worker: Worker, channel: Channel) -> None:
        self._database, self._worker, self._channel = assistant.database, worker, channel
        self._is_limited = assistant.settings.send_rate != 0
        self._limiter = lru_cache(maxsize=10_000)(lambda sender: AsyncLimiter(POSTS_A_MINUTE))
        self.route = web.post(INBOX_PATH + "{secret}", self._receive)

    async def _receive(self, request: web.Request) -> web.Response:
        async with self._database.glance() as connection:
            sender = await inbox_owner(connection, request.match_info["secret"])
        now = datetime.now(UTC)
        arrival = Incoming(key="", chat=sender or "", sender=sender or "", at=now, is_quiet=True)
        if sender is None or not await self._channel.may_remind(arrival):
            raise web.HTTPNotFound
        if self._is_limited:
            if not self._limiter(sender).has_capacity():
                raise web.HTTPTooManyRequests(headers={"Retry-After": "60"})
            await self._limiter(sender).acquire()
        post = await _read_post(request.clone(client_max_size=LARGEST_POST))
        if len(post.text) <= LONGEST_MESSAGE and (posted := await self._read(post, sender, now)):
            # One that will be asked about has a message of its own, since a tap uses up all of a message's buttons.
            is_plain = not posted.doubtful and all(one.kind != "transfer" or one.to_account for one in posted.entries)
            key = f"inbox:{sender}:{posted.entries[0].fingerprint}"
            details = {"key": key, "event": posted, "album": BURST if is_plain else None}
            await self._worker.accept([arrival.model_copy(update=details)])
        return web.Response(text="ok")

    async def _read(self, post: _Post, sender: str, now: datetime) -> BookPosted | None:
        """None unless it is a bank's message that is not booked yet."""
        async with self._database.glance() as connection:
            if (thread := await find_thread(connection, sender, sender)) is None:
                return None
            accounts = [account for account in await read_accounts(connection, thread.book.id) if account.is_open]
            terms = await read_terms(connection, thread.book.id)
        zone = ZoneInfo(thread.user.timezone)
        sent = post.sent_at(now, zone)
        context = Context(thread.user, thread.book, sent or now.astimezone(zone), accounts=accounts, terms=terms)
        if (posted := await read_apart(post.text, lambda: read_posted(mask(post.text), context))) is None:
            return None
        posted = posted.model_copy(update={"entries": [_dated(one, context, sent) for one in posted.entries]})
        async with self._database.glance() as connection:
            booked = await find_by_marks(connection, thread.book.id, [posted.entries[0].fingerprint or ""])
        return None if booked else posted


def _dated(entry: RecordEntry, context: Context, sent: datetime | None) -> RecordEntry:
    """A message that names no day may come again next month, word for word, for another payment."""
    day = context.calendar.today
    mark = f"{entry.fingerprint}:{day}" if sent and not entry.date else entry.fingerprint
    return entry.model_copy(update={"date": entry.date or day, "fingerprint": mark})


async def _read_post(request: web.Request) -> _Post:
    try:
        fields: Mapping[str, Any] = await request.post() if "form" in request.content_type else await request.json()
        return _Post.model_validate(dict(fields) if isinstance(fields, Mapping) else fields)
    except (ValueError, LookupError, RecursionError):
        raise web.HTTPBadRequest(text="Post JSON or a form, with the message in a field named text.") from None
