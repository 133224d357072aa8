"""Who may talk to the bot."""

import asyncio

from bot.patience import until_database_answers
from bot.settings import Settings
from bot.telegram.updates import address, is_group, telegram_id
from bot.turn.incoming import Incoming
from storage.database import Database
from storage.service import members

_LOOK_FOR_OWNER_EVERY = 2


class Gate:
    """Lets in the listed users, the owner, and those whom the owner invited. The first listed user is the owner."""

    def __init__(self, settings: Settings, database: Database) -> None:
        self._database = database
        self._is_public = settings.allowed_users == "*"
        self._listed = {address(user_id) for user_id in settings.allowed_ids}
        self.owner = next((address(user_id) for user_id in settings.allowed_ids), None)

    async def claim_code(self) -> str | None:
        """A new one, for as long as the bot has no owner."""
        async with self._database.write() as connection:
            self.owner = self.owner or await members.find_owner(connection)
            if self.owner is None:
                return await members.invite(connection, None)
            await members.void_claims(connection)
        return None

    @until_database_answers
    async def await_owner(self) -> None:
        """The link may be opened through another worker."""
        while self.owner is None:
            await asyncio.sleep(_LOOK_FOR_OWNER_EVERY)
            async with self._database.glance() as connection:
                self.owner = await members.find_owner(connection) or self.owner

    async def admit(self, incoming: Incoming) -> Incoming | None:
        """None for a stranger. A link's code is used here, and goes no further."""
        command, _, code = incoming.text.partition(" ")
        if command == "/start" and code and not is_group(telegram_id(incoming.sender)):  # an anonymous admin is no one
            is_in = await self.knows(incoming.sender)
            async with self._database.write() as connection:
                await members.redeem(connection, code, incoming.sender, is_in=is_in)
                self.owner = self.owner or await members.find_owner(connection)
            incoming = incoming.model_copy(update={"text": command})
        return incoming if await self.knows(incoming.sender) else None

    async def knows(self, sender: str) -> bool:
        """One who was invited is looked up each time, since any worker may have removed them."""
        if self._is_public or sender == self.owner or sender in self._listed:
            return True
        async with self._database.glance() as connection:
            return await members.is_member(connection, sender)
