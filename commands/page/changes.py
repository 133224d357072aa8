"""Changes to entries that are known by id."""

from dataclasses import replace

from ai.intents.entries import CorrectEntry
from ai.intents.page import ChangeEntries, SplitEntry
from commands.books.categories import named_category
from commands.books.corrections import category_for, changes_in, correct
from commands.books.lookup import debt_with, exact, past_day, short_name
from commands.books.repair import attend_to_changed
from commands.books.splits import split_confirmation
from commands.turn import Turn
from commands.turn.registry import Outcome, command
from commands.turn.reply import RefusalError, Reply
from storage.books.bulk import Change
from storage.books.transactions import itemised, share_of, split
from storage.records import Entry


@command
async def change_entries(intent: ChangeEntries, turn: Turn) -> Outcome:
    turn.referred.update(intent.ids)
    words = Change(payee=intent.payee, note=intent.note, add_tags=intent.add_tags, drop_tags=intent.drop_tags)
    text = await (_change_one if len(intent.ids) == 1 else _change_many)(intent, words, turn)
    await attend_to_changed(intent.ids, turn)
    return Reply(text=text)


@command
async def split_entry(intent: SplitEntry, turn: Turn) -> Outcome:
    whole = await turn.ledger.transaction(intent.id)
    main, currency = whole.main, whole.main.amount.currency
    if main.kind != "expense" or whole.is_split or not turn.ledger.accounts[main.account_id or 0].holds_money:
        raise RefusalError("web.cannot_split")
    turn.referred.add(main.id)
    if intent.people:
        debts = [await debt_with(short_name(person), currency, turn) for person in intent.people]
        ids = list(dict.fromkeys(debt.id for debt in debts))
        main, *new = split(main, share_of(main.amount, len(ids)), ids)
    else:
        parts = [
            (exact(part.amount, currency), await category_for(CorrectEntry(category=part.category), "expense", turn))
            for part in intent.parts
        ]
        main, *new = itemised(main, parts)
    saved = await turn.ledger.rewrite(main.id, main, *whole.parts, *(replace(part, id=0) for part in new))
    if intent.people:
        return await split_confirmation(saved, turn)
    lines = [f"• {turn.say.entry(entry, turn.ledger.accounts)}" for entry in saved.entries]
    return Reply(text="\n".join([turn.say("web.split", amount=saved.total), *lines]))


def account_ref(account_id: int | None, turn: Turn) -> str | None:
    """For an intent that names its account. "bank" would mean any bank account, and "Bank" is a name."""
    if account_id is None:
        return None
    account = turn.ledger.accounts.get(account_id)
    if account is None or not account.is_open:
        raise RefusalError("account.gone")
    return account.name.capitalize() if account.name.islower() else account.name


async def _change_one(intent: ChangeEntries, words: Change, turn: Turn) -> str:
    correction = CorrectEntry(
        amount=intent.amount,
        date=intent.date,
        category=intent.category,
        account=account_ref(intent.account_id, turn),
        to_account=account_ref(intent.to_account_id, turn),
    )
    old = await _entry(intent.ids[0], turn)
    turn.referred.add(old.transaction_id)
    if changes_in(correction):
        await correct(old, correction, turn, is_a_lesson=False)
    await turn.ledger.change(intent.ids, words)
    new = await _entry(old.id, turn)
    return turn.say(
        "entry.unchanged" if new == old else "entry.corrected", entry=turn.say.entry(new, turn.ledger.accounts)
    )


async def _change_many(intent: ChangeEntries, words: Change, turn: Turn) -> str:
    change = replace(
        words,
        date=intent.date and past_day(intent.date, turn),
        category=intent.category and await named_category(intent.category, turn),
        account_id=intent.account_id,
    )
    changed = set(await turn.ledger.change(intent.ids, change)).intersection(intent.ids)
    return turn.say("entries.corrected", count=len(changed)).rstrip(":") if changed else turn.say("entries.unchanged")


async def _entry(entry_id: int, turn: Turn) -> Entry:
    return next(entry for entry in (await turn.ledger.transaction(entry_id)).entries if entry.id == entry_id)
