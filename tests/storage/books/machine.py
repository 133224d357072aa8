"""What the state machines share: one user, who has a database of their own."""

import asyncio
import contextlib
import shutil
import tempfile

from hypothesis.stateful import RuleBasedStateMachine

from bot.settings import Settings
from bot.turn.assistant import Assistant
from storage.database import Database
from tests.chat import Chat

BOOK = 1


class ChatMachine(RuleBasedStateMachine):
    """Hypothesis has no async rules, so `runner` runs each step."""

    def __init__(self, template):
        super().__init__()
        self.resources, self.runner = contextlib.AsyncExitStack(), asyncio.Runner()
        path = shutil.copy(template, self.resources.enter_context(tempfile.TemporaryDirectory()))
        self.database = self.runner.run(self.resources.enter_async_context(Database.open(f"sqlite:///{path}")))
        self.chat = Chat(Assistant(Settings(), self.database))

    def teardown(self):
        self.runner.run(self.resources.aclose())
        self.runner.close()
