"""Shortcuts: an entry saved under a name, such as "my usual"."""

from ai.intents.plans import ListShortcuts, RemoveShortcut, SaveShortcut, UseShortcut
from commands.books.lookup import default_account, exact, filed_under, short_name
from commands.plans.planning import as_entry, namesake, pick
from commands.turn import Turn
from commands.turn.registry import Outcome, command
from commands.turn.reply import Ask, RefusalError, Reply
from commands.turn.voice import Voice, shortened
from storage.books.queries import entries_by_id
from storage.plans.templates import Template, add_shortcut, drop_shortcut, read_shortcuts


@command
async def save_shortcut(intent: SaveShortcut, turn: Turn) -> Outcome:
    if intent.name is None:
        return Ask(intent, "name", turn.say("shortcut.ask_name"))
    name = short_name(intent.name)
    old = namesake(name, await read_shortcuts(turn.connection, turn.book_id))
    if old and not (intent.category or intent.note):  # Only its sum has changed.
        intent = intent.model_copy(update={"category": old.category, "note": old.note})
    shortcut = _stated(name, intent, turn) or await _last_spoken_of(name, turn)
    if shortcut is None:
        return Ask(intent, "amount", turn.say("shortcut.ask_amount", name=name))
    if old:
        await drop_shortcut(turn.action, old)
    await add_shortcut(turn.action, shortcut)
    return Reply(text=turn.say("shortcut.saved", shortcut=_line(shortcut, turn.say), name=name))


@command
async def use_shortcut(intent: UseShortcut, turn: Turn) -> Outcome:
    shortcut = pick(intent, intent.name, await read_shortcuts(turn.connection, turn.book_id), "shortcut", turn)
    return shortcut if isinstance(shortcut, Ask) else as_entry(shortcut, intent, turn)


@command
async def list_shortcuts(intent: ListShortcuts, turn: Turn) -> Outcome:
    shortcuts = await read_shortcuts(turn.connection, turn.book_id)
    if not shortcuts:
        raise RefusalError("shortcut.none")
    return Reply(text="\n".join([turn.say("shortcut.list"), *(f"• {_line(one, turn.say)}" for one in shortcuts)]))


@command
async def remove_shortcut(intent: RemoveShortcut, turn: Turn) -> Outcome:
    shortcut = pick(intent, intent.name, await read_shortcuts(turn.connection, turn.book_id), "shortcut", turn)
    if isinstance(shortcut, Ask):
        return shortcut
    await drop_shortcut(turn.action, shortcut)
    return Reply(text=turn.say("shortcut.removed", shortcut=_line(shortcut, turn.say)))


def _stated(name: str, intent: SaveShortcut, turn: Turn) -> Template | None:
    if intent.amount is None:
        return None
    amount = exact(intent.amount, intent.currency or turn.context.book.currency)
    return Template(name, "expense", amount, filed_under(intent.category, "expense", turn), intent.note or name)


async def _last_spoken_of(name: str, turn: Turn) -> Template | None:
    in_mind = [*(turn.context.about or turn.dialogue.focus), *turn.ledger.written][-1:]
    for entry in await entries_by_id(turn.connection, turn.book_id, [entry.id for entry in in_mind]):
        if entry.kind in ("expense", "income"):
            usual = default_account(entry.amount.currency, turn)
            account_id = None if usual and usual.id == entry.account_id else entry.account_id
            return Template(name, entry.kind, entry.amount, entry.category, entry.note, account_id)
    return None


def _line(shortcut: Template, say: Voice) -> str:
    parts = [say(f"entry.{shortcut.kind}", amount=shortcut.amount)]
    if shortcut.note not in ("", shortcut.name):
        parts.append(say.write(shortened(shortcut.note, 60)))
    parts.append(say.category(shortcut.category or "other"))
    return say("shortcut.line", name=shortcut.name, entry=" · ".join(parts))
