"""Entries that are meant by their place, or as "it", "them" or "the other one"."""

from dataclasses import replace

from ai.intents.entries import EntryRef
from ai.intents.questions import RANKED, Query
from ai.wording import says_no_more, wording
from commands.books.targets.ground import (
    MOST_AT_ONCE,
    MOST_OFFERED,
    DoubtError,
    all_ids,
    everything,
    mind,
    nth,
    of_this_session,
)
from commands.reports.scopes import scope_of
from commands.turn import Turn
from commands.turn.reply import RefusalError
from storage.books.queries import entries_by_id, find_entries, find_ids


async def pointed_at(ref: EntryRef, turn: Turn) -> list[int]:
    trace = turn.context.trace
    about = trace.entries if trace else []
    if ref.numbers:
        return [await _at(number, about, turn) for number in ref.numbers]
    if ref.every:
        return about or await _them(ref, turn)
    if ref.latest and not (about or turn.context.edited):
        return await _last_saved(1, turn)
    if ref.other:
        return await _other(turn)
    if trace is None:
        about = [entry.id for entry in turn.dialogue.focus]
    elif turn.context.edited and not trace.has_acted:
        about = trace.focus
    if about or turn.context.edited:
        return about[-1:]
    raise await _doubt_among_the_latest(turn)


async def _doubt_among_the_latest(turn: Turn) -> DoubtError:
    return DoubtError(await find_entries(turn.connection, everything(turn), "last_saved", MOST_OFFERED))


async def _at(number: int, about: list[int], turn: Turn) -> int:
    """Once more is saved, "the last" is no longer a list's."""
    dialogue = mind(turn)
    if len(about) > 1 and not (turn.context.trace and turn.context.trace.listed):
        counted = about
    elif dialogue.listing and dialogue.listed and (number > 0 or not dialogue.listing.outdated):
        counted = dialogue.listed
        number -= dialogue.listing.first - 1 if number > 0 else 0
    elif dialogue.listing and not dialogue.listing.outdated and number > 0:
        raise await _doubt_among_the_latest(turn)  # the number may be an account's or a goal's
    elif number < 0:
        counted = await _last_saved(-number, turn)
    else:
        counted = await find_ids(turn.connection, of_this_session(turn), limit=min(number, MOST_AT_ONCE))
    return nth(number, counted)


async def _them(ref: EntryRef, turn: Turn) -> list[int]:
    dialogue = mind(turn)
    if dialogue.browsing and isinstance(asked := dialogue.query, Query):
        is_all_shown = asked.limit or asked.measure in RANKED
        ids = (
            [entry.id for entry in dialogue.focus] or dialogue.listed
            if is_all_shown
            else await all_ids((await scope_of(asked.where, asked, turn)).filter, turn)
        )
    elif dialogue.browsing and dialogue.listed:  # an account's, or an earlier message's
        ids = dialogue.listed
    elif len(dialogue.focus) == 1:  # they came in a message each
        ids = (await all_ids(of_this_session(turn), turn))[-(ref.count or 0) :]
    else:
        ids = [entry.id for entry in dialogue.focus]
    if ids and ref.count not in (None, len(ids)):
        raise RefusalError("entries.other_count", count=len(ids))
    return ids


async def _other(turn: Turn) -> list[int]:
    """Of the two that were listed or saved together, or else the one like it, or else the one before it."""
    dialogue = mind(turn)
    if not dialogue.focus:
        return []
    this = dialogue.focus[-1]
    spoken_of = [entry for entry in dialogue.entries if entry.id != this.id]
    for pool in (
        dialogue.listed if this.id in dialogue.listed else [],
        [entry.id for entry in dialogue.focus],
        [entry.id for entry in spoken_of if entry.note and says_no_more(entry.note, wording(this.note))],
        [entry.id for entry in spoken_of],
    ):
        if len(others := [one for one in pool if one != this.id]) > 1:
            raise DoubtError(await entries_by_id(turn.connection, turn.book_id, others[-MOST_OFFERED:]))
        if others:
            return others
    return []


async def _last_saved(count: int, turn: Turn) -> list[int]:
    """The user's own, oldest first."""
    own = replace(everything(turn), savers=[turn.context.user.id] if turn.context.book.shared else None)
    return (await find_ids(turn.connection, own, "last_saved", min(count, MOST_AT_ONCE)))[::-1]
