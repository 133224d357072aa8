"""A user in a chat, in process, through the real queue, turn and database."""

import itertools
import json
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

from bot.turn.channel import Channel
from bot.turn.incoming import Incoming, Press, Upload
from bot.turn.worker import Worker
from commands.turn import Host
from locales.formats import LRM, RLM

WEDNESDAY = datetime(2026, 3, 11, 10, tzinfo=UTC)

on_both_databases = pytest.mark.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)

# Past the keys in the databases of earlier releases.
_ids = itertools.count(1_000_000)


class Chat(Channel):
    agrees = False  # whether the user taps the likeliest reading under each 🤔

    def __init__(self, assistant, *, at=WEDNESDAY, sender=None, group=None, user_name="Sam"):
        self.assistant, self.now, self.user_name = assistant, at, user_name
        self.sender = sender or f"test:{next(_ids)}"
        self.group = group
        self.address = f"test:{group}" if group else self.sender
        self.name = self.address.partition(":")[0]
        self.worker = Worker(assistant, self)
        self.sent, self.answers, self.turn_ids, self.drafts, self.files = [], [], [], [], {}

    async def deliver(self, chat, turn_id, answer):
        self.answers.append(answer)
        self.turn_ids.append(turn_id)
        return f"answer-{turn_id}"

    async def download(self, file_id):
        return self.files[file_id]

    async def draft(self, chat, turn_id, text):
        self.drafts.append(text)

    def host(self, incoming):
        return Host(is_owner=True, bot_link="https://t.me/daftar_test_bot")

    async def say(self, text, *, edit=None, reply_to=None, **fields):
        """The answer's text, without direction marks. `edit` and `reply_to` are indexes of earlier turns."""
        fields = {"at": self.now, "ref": str(next(_ids)), **fields}
        if edit is not None:
            fields |= {"at": self.sent[edit].at, "ref": self.sent[edit].ref, "edited_at": self.now}
        if reply_to is not None:
            fields["reply_to"] = f"answer-{self.turn_ids[reply_to]}"
        place = {"chat": self.address, "sender": self.sender, "shared": self.address != self.sender}
        place["title"] = self.group
        self.sent.append(Incoming(key=f"test:{next(_ids)}", name=self.user_name, text=text, **place | fields))
        await self.worker.accept(self.sent[-1:])
        await self.worker.idle()
        self.wait(seconds=20)
        if self.agrees and self.answers[-1].text.lstrip(RLM + LRM).startswith("🤔") and self.answers[-1].buttons:
            return await self.press(self.answers[-1].buttons[0].label)
        return self.answers[-1].text.replace(RLM, "").replace(LRM, "")

    async def tell(self, *texts):
        """The last answer."""
        return [await self.say(text) for text in texts][-1]

    async def do(self, intent, text=""):
        """Carries out an intent, as if the parser had read it."""
        return await self.say(text, event=intent)

    async def press(self, label, under=-1):
        index = [button.label for button in self.answers[under].buttons].index(label)
        return await self.say("", press=Press(turn_id=self.turn_ids[under], index=index))

    async def upload(self, name, content, caption="", kind="document"):
        self.files[name] = content
        return await self.say(caption, upload=Upload(kind=kind, id=name, name=name, size=len(content)))

    def wait(self, **time):
        self.now += timedelta(**time)

    async def export(self):
        await self.say("/export json")
        return json.loads(self.answers[-1].file.content)

    async def entries(self):
        """Each as "expense 45.00 EGP food", oldest first; opening balances and corrections of them left out."""
        return [
            " ".join(filter(None, (entry["kind"], entry["amount"], entry["currency"], entry["category"])))
            for entry in (await self.export())["transactions"]
            if entry["kind"] not in ("opening", "adjustment")
        ]

    async def amounts(self):
        """Of those entries."""
        return [Decimal(entry.split()[1]) for entry in await self.entries()]

    async def debts(self):
        """Those that are not settled, by person."""
        return {debt["person"]: debt["balance"] for debt in (await self.export())["debts"] if Decimal(debt["balance"])}

    async def balances(self):
        return {account["name"]: account["balance"] for account in (await self.export())["accounts"]}
