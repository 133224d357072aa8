"""Keeps the facts that were mentioned in passing, once their session is summed up."""

from collections.abc import Sequence
from datetime import datetime

from ai.memory.noticing import Noticed, may_tell_a_fact, notice
from ai.model import Consultation
from locales.folding import fold
from storage.books.actions import Action
from storage.database import Database
from storage.talk.facts import add_fact, is_noticing, read_facts, retire_fact
from storage.talk.sessions import Due, Session, is_as_it_was

_MOST_KEPT = 100
_NOBODY = 0  # as an action's user, so that nobody's Undo takes it for their own last change


async def keep_passing_facts(
    database: Database, model: Consultation, due: Due, session: Session, now: datetime
) -> None:
    lines = [line for line in session.lines if line.id > due.summarised_until and may_tell_a_fact(line)]
    async with database.read() as connection:
        if not (lines and await is_noticing(connection, due.book_id)):
            return
        known = await read_facts(connection, due.book_id)
    if noticed := await notice(lines, known, due.language, model):
        async with database.write() as connection:
            # While the model thought, the user may have had words forgotten, or switched this off.
            if await is_as_it_was(connection, due) and await is_noticing(connection, due.book_id):
                await _keep(noticed, Action(connection, due.book_id, _NOBODY, "", now))


async def _keep(noticed: Sequence[Noticed], action: Action) -> None:
    """A session may be read twice, so what was once retired does not come back."""
    retired = await read_facts(action.connection, action.book_id, live=False)
    for new in noticed:
        known = await read_facts(action.connection, action.book_id)
        if all(fold(fact.text) != fold(new.text) for fact in (*known, *retired)):
            outdated = [fact for fact in known if new.retires(fact)]
            passing = [fact for fact in known if fact.passing and fact not in outdated]
            for fact in (*outdated, *passing[: 1 - _MOST_KEPT]):
                await retire_fact(action, fact)
            await add_fact(action, new.text, passing=True)
