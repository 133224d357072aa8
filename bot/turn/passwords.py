"""A PDF's password is taken out of its message before that is stored, and waits in memory for its turn."""

from datetime import timedelta

from ai.dialogue import Dialogue
from ai.intents.files import ImportFile
from bot.turn.incoming import Incoming
from storage.database import Database
from storage.talk.threads import find_thread

_MOST_WAITING = 1000  # another worker may run the turn, and then asks again


class Passwords:
    def __init__(self, database: Database, session: timedelta) -> None:
        self._database, self._session = database, session
        self._waiting: dict[str, str] = {}

    async def withheld(self, incoming: Incoming) -> Incoming:
        """Only a message of one word can be one, so most cost no look at the dialogue."""
        words = incoming.text.split()
        if len(words) != 1 or words[0].startswith("/") or incoming.shared or incoming.upload or incoming.edited_at:
            return incoming
        async with self._database.glance() as connection:
            thread = await find_thread(connection, incoming.chat, incoming.sender)
        question = Dialogue.model_validate_json(thread.dialogue).question if thread else None
        if thread is None or question is None or question.field != "password":
            return incoming
        # The question has lapsed by then, but what looks like a password must still not be stored.
        if incoming.at - (thread.active_at or incoming.at) > self._session and words[0].isalpha():
            return incoming
        if len(self._waiting) == _MOST_WAITING:
            del self._waiting[next(iter(self._waiting))]
        self._waiting[incoming.key] = words[0]
        event = question.intent.model_copy(update={"answers": True})
        return incoming.model_copy(update={"text": "", "event": event, "is_secret": True})

    def restored(self, incoming: Incoming) -> Incoming:
        if not (incoming.is_secret and isinstance(incoming.event, ImportFile)):
            return incoming
        event = incoming.event.model_copy(update={"password": self._waiting.pop(incoming.key, "")})
        return incoming.model_copy(update={"event": event})
