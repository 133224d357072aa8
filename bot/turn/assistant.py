"""One turn, the same for every channel: read, understand, do the slow work, then one transaction."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from ai.intents import Intent
from ai.intents.talk import Doubt, NotUnderstood
from ai.masking import mask_keys
from bot.log import log, log_failure
from bot.operating.alerts import Alerts
from bot.patience import until_database_answers
from bot.settings import Settings
from bot.turn.channel import Answer, Channel
from bot.turn.hearing import hear
from bot.turn.incoming import Incoming
from bot.turn.models import open_model
from bot.turn.passwords import Passwords
from bot.turn.routing import Route, route
from bot.turn.scene import Scene, look_in, read_scene
from commands.books.groups import take_part
from commands.turn import Errand, Host, Turn
from commands.turn.dispatch import SpoiltError, run_commands
from commands.turn.preparing import prepare
from commands.turn.registry import Outcome, load_handlers
from commands.turn.traces import as_link, leave_trace
from locales import Language
from locales.catalog import template
from locales.detection import language_of
from storage.books.membership import note_presence
from storage.database import Database, OutageError
from storage.records import Message
from storage.service import queue
from storage.service.queue import AlreadyAnsweredError, Job, Link
from storage.talk import threads
from storage.talk.messages import add_messages

_QUOTED_BY_UNDO = 200


class Assistant:
    def __init__(self, settings: Settings, database: Database) -> None:
        load_handlers()
        self.settings, self.database = settings, database
        self.alerts = Alerts()
        self.passwords = Passwords(database, timedelta(minutes=settings.session_minutes))
        self.model = open_model(settings, database, self.alerts)
        self.observers: list[Callable[[dict[str, Any]], None]] = []  # of each turn's figures

    async def answer(self, job: Job, incoming: Incoming, channel: Channel) -> Answer:
        """Stored with the job, ready to deliver. A turn that fails saves nothing, and gets an apology."""
        try:
            return await self._take_turn(job, self.passwords.restored(incoming), channel)
        except (OutageError, AlreadyAnsweredError):
            raise
        except Exception as error:
            log_failure(f"turn {job.id}", error)
        return await self.apologise(job, incoming, "turn.failed")

    async def apologise(self, job: Job, incoming: Incoming, message: str) -> Answer:
        language = language_of(incoming.text) or incoming.language
        answer = Answer(text=template(language, message), language=language, refusal=message, **_place(incoming))
        return await self._close(job, incoming, answer)

    async def look_in(self, chat: str, sender: str, language: Language | None) -> Errand | None:
        """For reading a user's books outside any turn. None if they have none yet."""
        incoming = Incoming(key="", chat=chat, sender=sender, at=datetime.now(UTC), answer_in=language)
        if (scene := await look_in(incoming, self.database, self.settings)) is None:
            return None
        return Errand(scene.context, scene.thread, scene.accounts, self.database, Host(), None)

    async def _close(self, job: Job, incoming: Incoming, answer: Answer) -> Answer:
        """With nothing else stored."""
        async with self.database.write() as connection:
            await queue.answer(connection, job, answer.model_dump_json(), None, Link())
            await _leave_receipt(connection, job, incoming, answer, Link())
        return answer

    async def _take_turn(self, job: Job, incoming: Incoming, channel: Channel) -> Answer:
        began = time.perf_counter()
        scene = await read_scene(incoming, self.database, self.settings)
        if scene.is_unchanged_edit:
            return await self._close(job, incoming, Answer(text="", language=incoming.language, is_silent=True))
        errand = self._errand(job, scene, channel)
        async with channel.working(incoming):
            scene, errand = await hear(scene, errand)
            chosen = await route(scene, errand)
            steps = await prepare(chosen.steps, errand)
        details = _details(chosen, errand, began)
        try:
            answer = await _commit(job, scene, errand, steps, details)
        except SpoiltError as spoilt:
            answer = await _commit(job, scene, errand, [spoilt.reply], details)
        figures = {"history": len(scene.context.history), **details, "ms": _since(began)}
        log.info("turn %d %s", job.id, " ".join(f"{name}={value}" for name, value in figures.items()))
        for observe in self.observers:
            observe(figures)
        return answer

    def _errand(self, job: Job, scene: Scene, channel: Channel) -> Errand:
        return Errand(
            context=scene.context,
            thread=scene.thread,
            accounts=scene.accounts,
            database=self.database,
            host=replace(
                channel.host(scene.incoming),
                can_ask=scene.incoming.seal is None,
                web_url=self.settings.web_url,
                inbox_url=self.settings.inbox_url,
            ),
            model=self.model.consult(scene.context.user.id)
            if self.model and channel.may_use_model(scene.incoming)
            else None,
            download=channel.download,
            show_progress=partial(channel.draft, job.chat, job.id),
        )


@until_database_answers
async def _commit(job: Job, scene: Scene, errand: Errand, steps: Sequence[Outcome], details: dict[str, Any]) -> Answer:
    """An outage repeats only this, and not the slow work before it."""
    async with errand.database.write() as connection:
        turn = errand.turn(connection, scene.said[:_QUOTED_BY_UNDO])
        turn.action.at = scene.incoming.at  # a forward is booked on its first day, but done today
        answer = await _answer(steps, scene, turn)
        link = await _link(job, scene, turn, answer)
        thread = await _save_thread(connection, turn, scene.incoming)
        await add_messages(connection, thread, _messages(scene, errand, answer), job.arrived_at, details)
        content = answer.file.content if answer.file else None
        await queue.answer(connection, job, answer.model_dump_json(), content, link)
        await _leave_receipt(connection, job, scene.incoming, answer, link)
        for finish in turn.afterwards:
            await finish()
    return answer


async def _answer(steps: Sequence[Outcome], scene: Scene, turn: Turn) -> Answer:
    incoming, user = scene.incoming, turn.context.user
    await turn.ledger.lock()
    if turn.context.book.shared:
        await take_part(steps, turn)
    if incoming.title is not None:
        await note_presence(turn.connection, turn.thread, incoming.title, incoming.at)
    if user.language != scene.thread.user.language and incoming.seal is None:
        await threads.set_language(turn.connection, user.id, user.language)
    answer = Answer(**dict(await run_commands(steps, turn)), language=turn.say.language, **_place(incoming))
    if incoming.press and scene.button and not scene.button.lasting:
        await queue.use_buttons(turn.connection, incoming.press.turn_id)
        answer.spends = incoming.press.ref
    return answer


async def _leave_receipt(connection: AsyncConnection, job: Job, incoming: Incoming, answer: Answer, link: Link) -> None:
    if incoming.seal is not None:
        done = {"text": answer.text, "action": link.action_id, "saved": link.entry_ids or []}
        await queue.keep_receipt(connection, job, {**done, "refusal": answer.refusal, "seal": incoming.seal})


def _place(incoming: Incoming) -> dict[str, Any]:
    return {
        "quotes": incoming.ref if incoming.shared else None,
        "topic": incoming.topic,
        "is_silent": incoming.seal is not None,
        "removes": incoming.ref if incoming.is_secret else None,
        "is_quiet": incoming.is_quiet,
    }


def _messages(scene: Scene, errand: Errand, answer: Answer) -> list[Message]:
    at = scene.incoming.active_at
    said = [Message("user", scene.said, at)] if scene.said else []
    looked_up = [Message("tool", text, at) for text in errand.model.tool_messages] if errand.model else []
    return [*said, *looked_up, Message("assistant", mask_keys(answer.text), at)]


async def _save_thread(connection: AsyncConnection, turn: Turn, incoming: Incoming) -> threads.Thread:
    thread = replace(
        turn.thread,
        dialogue=turn.dialogue.model_dump_json(exclude_defaults=True),
        session_id=turn.thread.session_id
        or await threads.start_session(connection, turn.thread.id, incoming.active_at),
        active_at=incoming.active_at,
    )
    await threads.save_thread(connection, thread)
    return thread


async def _link(job: Job, scene: Scene, turn: Turn, answer: Answer) -> Link:
    buttons: list[object] = [button.model_dump(mode="json") for button in answer.buttons]
    return as_link(await leave_trace(job.id, turn, scene.dialogue), scene.checksum, buttons or None)


def _details(chosen: Route, errand: Errand, began: float) -> dict[str, Any]:
    """How the turn was answered. It goes to the log too, so it holds none of the user's words."""
    intents = [step.key for step in chosen.steps if isinstance(step, Intent)]
    used = errand.model.details() if errand.model else {}
    details = {"route": chosen.name, "intents": intents, "confidence": chosen.confidence, "ms": _since(began)}
    if any(isinstance(step, Doubt) or step == NotUnderstood() for step in chosen.steps):
        details["unread"] = True
    return {**details, "tokens": 0, **used}


def _since(began: float) -> float:
    return round(1000 * (time.perf_counter() - began), 1)
