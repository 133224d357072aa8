"""Showing, correcting and deleting saved entries: one, or all that fit, as one action."""

import zlib
from collections.abc import Sequence

from ai.intents.entries import CorrectEntry, DeleteEntry, EntryRef, ShowEntry
from commands.books.categories import named_category, teach
from commands.books.confirmations import confirmation
from commands.books.corrections import category_for, changes_in, correct, question_about, with_its_account
from commands.books.lookup import find_category, past_day, paying_account, short_name
from commands.books.targets import resolve
from commands.turn import Turn
from commands.turn.registry import Outcome, command, reader
from commands.turn.reply import Ask, NotFoundError, RefusalError, Reply
from storage.books.bulk import Change
from storage.books.queries import entries_by_id
from storage.records import Entry

_FEW = 5  # entries, each with a confirmation of its own; to delete more, Daftar asks first
_MOST_ONE_BY_ONE = 50
_SET_WISE = {"category", "date", "account", "note", "payee", "tags"}


@reader
@command
async def show_entry(intent: ShowEntry, turn: Turn) -> Outcome:
    if isinstance(ids := await resolve(intent, turn), Ask):
        return ids
    entries = await _still_saved(ids[-_FEW:], turn)
    turn.dialogue.attend_to(entries)
    return Reply(text="\n".join([*(with_its_account(entry, turn) for entry in entries), *_and_more(ids, turn)]))


@command
async def correct_entry(intent: CorrectEntry, turn: Turn) -> Outcome:
    if isinstance(ids := await resolve(intent, turn), Ask):
        return ids
    if not ids:
        return Reply(text="\n".join(await _lesson(intent, turn)) or turn.say("entry.not_found"))
    is_set_wise = len(ids) > _FEW and changes_in(intent) <= _SET_WISE
    if len(ids) > _MOST_ONE_BY_ONE and not is_set_wise:
        raise RefusalError("entries.too_many", most=_MOST_ONE_BY_ONE)
    entries = await _still_saved(ids[-_FEW:] if is_set_wise else ids, turn)
    pinned = intent.model_copy(update={"target": EntryRef(id=ids[0])}) if len(ids) == 1 else intent
    if question := next(filter(None, (question_about(entry, pinned, turn) for entry in entries)), None):
        return question
    turn.referred.update(ids, (entry.transaction_id for entry in entries))
    if is_set_wise:
        lines = await _change_all(ids, entries[-1], intent, turn)
    else:
        is_a_lesson = len(entries) == 1 and not intent.teach
        lines = [(await correct(entry, intent, turn, is_a_lesson=is_a_lesson)).text for entry in entries]
    lines += await _lesson(intent, turn)
    await attend_to_changed(ids, turn, is_every=intent.target.every)
    return Reply(text="\n".join(lines))


@command
async def delete_entry(intent: DeleteEntry, turn: Turn) -> Outcome:
    if intent.confirmed is False:
        return Reply(text=turn.say("entries.kept"))
    if isinstance(ids := await resolve(intent, turn), Ask):
        return ids
    shown, seal = await _still_saved(ids[-_FEW:], turn), seal_of(ids)
    if len(ids) > _FEW and not (intent.confirmed and intent.asked_of == seal):
        choices = {turn.say("entries.delete_yes"): True, turn.say("entries.delete_no"): False}
        text = "\n".join([turn.say("entries.ask_delete", count=len(ids)), *_rows(shown, ids, turn)])
        return Ask(DeleteEntry(target=intent.target, asked_of=seal), "confirmed", text, choices, passing=True)
    wholes = {whole.id: whole for whole in [await turn.ledger.transaction(entry.id) for entry in shown]}
    turn.referred.update(ids)
    await turn.ledger.delete(ids)
    turn.dialogue.attend_to(shown if len(ids) <= _FEW else ())
    if len(ids) > _FEW:
        turn.confirmed += shown
        return Reply(text="\n".join([turn.say("entries.deleted", count=len(ids)), *_rows(shown, ids, turn)]))
    parts = [part for whole in wholes.values() for part in whole.entries]
    return Reply(text="\n".join(confirmation("entry.deleted", part, turn).text for part in parts))


def seal_of(ids: Sequence[int]) -> int:
    return zlib.crc32(repr(sorted(ids)).encode())


async def _still_saved(ids: Sequence[int], turn: Turn) -> list[Entry]:
    found = await entries_by_id(turn.connection, turn.book_id, ids)
    if len(found) < len(ids):
        raise NotFoundError("entry.gone")
    return found


async def _change_all(ids: Sequence[int], latest: Entry, intent: CorrectEntry, turn: Turn) -> list[str]:
    account = paying_account(intent.account, turn, latest.amount.currency)
    if intent.account and not account:
        raise RefusalError("query.no_account")
    change = Change(
        date=intent.date and past_day(intent.date, turn),
        category=await named_category(intent.category, turn) if intent.category else None,
        account_id=account.id if account else None,
        payee=intent.payee,
        note=intent.note,
        add_tags=intent.tags,
    )
    before = dict(turn.ledger.accounts)
    if not (changed := sorted(set(await turn.ledger.change(ids, change)).intersection(ids))):
        await category_for(intent, latest.kind, turn)
        return [turn.say("entries.unchanged")]
    shown = await entries_by_id(turn.connection, turn.book_id, changed[-_FEW:])
    moved = [one for one in turn.ledger.accounts.values() if one != before.get(one.id)]
    rows = _rows(shown, changed, turn)
    return [turn.say("entries.corrected", count=len(changed)), *rows, *map(turn.say.balance, moved)]


async def _lesson(intent: CorrectEntry, turn: Turn) -> list[str]:
    """ "Everything from Adobe is Software" holds for what is still to come."""
    word = intent.target.words
    if not (intent.teach and word and intent.category) or find_category(word, turn):
        return []
    return [await teach(short_name(word), await named_category(intent.category, turn), turn)]


async def attend_to_changed(ids: Sequence[int], turn: Turn, *, is_every: bool = True) -> None:
    """They are "it" or "them" next, as they are now, and no longer what a question would find."""
    dialogue = turn.dialogue
    if dialogue.entries:
        dialogue.entries = await entries_by_id(turn.connection, turn.book_id, [one.id for one in dialogue.entries])
    held = await entries_by_id(turn.connection, turn.book_id, ids) if len(ids) <= _MOST_ONE_BY_ONE else []
    dialogue.attend_to(held)
    dialogue.browsing &= not (is_every and held)


def _rows(shown: Sequence[Entry], ids: Sequence[int], turn: Turn) -> list[str]:
    rows = [f"• {turn.say.entry(entry, turn.ledger.accounts, dated=True)}" for entry in reversed(shown)]
    return [*rows, *_and_more(ids, turn)]


def _and_more(ids: Sequence[int], turn: Turn) -> list[str]:
    return [turn.say("entries.and_more", rest=len(ids) - _FEW)] if len(ids) > _FEW else []
