"""`daftar run` as a real process, beside a fake Telegram."""

import asyncio
import os
import signal
import sys
from pathlib import Path

from tests.fakes.telegram import TOKEN, until


class BotProcess:
    def __init__(self, telegram, database_url, folder, **settings):
        self.log = Path(folder) / f"{id(self)}.log"
        self._environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("DAFTAR_")},
            "TELEGRAM_BOT_TOKEN": TOKEN,
            "TELEGRAM_API_URL": telegram.url,
            "DAFTAR_DATABASE_URL": database_url,
            "DAFTAR_ALLOWED_USERS": "*",
            "DAFTAR_SEND_RATE": "0",
            "no_proxy": "127.0.0.1",
            **settings,
        }

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop(signal.SIGKILL)

    async def start(self):
        with self.log.open("ab") as log:
            self._log_from = log.tell()
            self.process = await asyncio.create_subprocess_exec(
                Path(sys.executable).with_name("daftar"),
                "run",
                env=self._environment,
                cwd=self.log.parent,
                stdout=log,
                stderr=log,
            )

    async def running(self):
        await until(lambda: b"running as" in self.log.read_bytes()[self._log_from :], seconds=90)

    async def stop(self, how=signal.SIGTERM):
        """Its exit status."""
        if self.process.returncode is None:
            self.process.send_signal(how)
        return await self.process.wait()

    async def kill_and_restart(self):
        await self.stop(signal.SIGKILL)
        await self.start()
        await self.running()
