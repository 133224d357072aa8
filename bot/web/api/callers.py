"""Who is asking: a browser by its session, a script by its key, or the Mini App by what Telegram signed."""

import hmac
import json
import time
from dataclasses import dataclass
from urllib.parse import parse_qsl

from bot.web.door import Door
from storage.database import Database
from storage.service import keys, visits

SIGNED_FOR = 24 * 3600  # seconds
_CLOCKS_DIFFER = 60


@dataclass(frozen=True)
class Caller:
    """A change is a turn of `chat`, so the chat beside the page knows of it. A script has a chat to itself."""

    chat: str
    sender: str
    name: str = ""

    @property
    def channel(self) -> str:
        return self.chat.partition(":")[0]


async def identify(authorization: str, door: Door, database: Database, bot_token: str | None) -> Caller | None:
    scheme, _, proof = authorization.partition(" ")
    if scheme.lower() == "tma":
        return signed_by_telegram(proof, bot_token, time.time()) if bot_token else None
    if scheme.lower() != "bearer":
        return None
    if proof.startswith(keys.PREFIX):
        async with database.glance() as connection:
            sender = await keys.key_owner(connection, proof)
        return Caller(f"{visits.CHANNEL}:key:{sender}", sender) if sender else None
    visit = await door.find(proof)
    return Caller(visit.chat, visit.sender) if visit else None


def signed_by_telegram(init_data: str, bot_token: str, now: float) -> Caller | None:
    fields = dict(parse_qsl(init_data, keep_blank_values=True))
    given = fields.pop("hash", "").encode(errors="replace")
    lines = "\n".join(f"{name}={value}" for name, value in sorted(fields.items())).encode(errors="replace")
    secret = hmac.digest(b"WebAppData", bot_token.encode(), "sha256")
    if not hmac.compare_digest(given, hmac.digest(secret, lines, "sha256").hex().encode()):
        return None
    if "user" not in fields or not -_CLOCKS_DIFFER <= now - int(fields.get("auth_date", 0)) <= SIGNED_FOR:
        return None
    user = json.loads(fields["user"])
    address = f"telegram:{user['id']}"
    return Caller(address, address, user.get("first_name", ""))
