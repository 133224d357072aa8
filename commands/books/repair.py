"""Finding a saved entry, to show, correct or delete it."""

import zlib
from dataclasses import replace

from ai.intents.entries import CorrectEntry, DeleteEntry, ShowEntry
from commands.books.categories import learn, named_category
from commands.books.confirmations import confirmation
from commands.books.entries import placed
from commands.books.lookup import (
    SPOKEN_OF,
    account_choices,
    account_for,
    account_type,
    debt_with,
    exact,
    find_account,
    fitting,
    open_unnamed,
    past_day,
    paying_account,
    short_name,
)
from commands.books.splits import meant_bill, split_confirmation
from commands.books.targets import resolve, still_saved
from commands.turn import Turn
from commands.turn.registry import Outcome, command, reader
from commands.turn.reply import Ask, RefusalError, Reply
from storage.records import Account, Entry, EntryKind

_ONE_SIDED: tuple[EntryKind, ...] = ("expense", "income", "refund")


@command
async def correct_entry(intent: CorrectEntry, turn: Turn) -> Outcome:
    ids = await resolve(intent, turn)
    if isinstance(ids, Ask):
        return ids
    turn.referred.update(ids)
    entries, replies = await still_saved(ids, turn), []
    turn.dialogue.attend_to(entries)
    if len(entries) == 1:
        intent = intent.model_copy(update={"target": intent.target.model_copy(update={"id": ids[0]})})
    for old in entries:
        if question := _question(intent, old, _kind(intent, old), turn):
            return question
    for old in entries:
        outcome = await _correct(intent, old, turn)
        if not isinstance(outcome, Reply):
            return outcome
        replies.append(outcome.text)
    return Reply(text="\n".join(replies))


def _kind(intent: CorrectEntry, old: Entry) -> EntryKind:
    if intent.kind in (*_ONE_SIDED, "transfer") and old.kind in (*_ONE_SIDED, "transfer"):
        return intent.kind
    return old.kind


async def _correct(intent: CorrectEntry, old: Entry, turn: Turn) -> Outcome:
    if intent.amount and (whole := await turn.ledger.transaction(old.id)).is_split:
        bill = exact(meant_bill(intent.amount, whole, turn), intent.currency or whole.total.currency)
        await _correct(intent.model_copy(update={"amount": None}), whole.main, turn)
        return await split_confirmation(await turn.ledger.rebill(whole.id, bill), turn)
    kind = _kind(intent, old)
    amount = exact(intent.amount or old.amount.amount, intent.currency or old.amount.currency)
    day = past_day(intent.date, turn) if intent.date else old.date
    new = replace(old, kind=kind, amount=amount, date=day, note=intent.note or old.note)
    new = await (_one_sided if kind in _ONE_SIDED else _two_sided)(new, old, intent, turn)
    reply = await _amend(old, new, turn)
    return reply.model_copy(update={"text": "\n".join([reply.text, *_account_left(old, new, turn)])})


@reader
@command
async def show_entry(intent: ShowEntry, turn: Turn) -> Outcome:
    ids = await resolve(intent, turn)
    if isinstance(ids, Ask):
        return ids
    entries, lines = await still_saved(ids[-10:], turn), []
    turn.dialogue.attend_to(entries)
    for entry in entries:
        sides = [turn.ledger.accounts[side] for side in (entry.source_id, entry.target_id) if side and entry.category]
        accounts = [turn.say("entry.out_of" if entry.source_id else "entry.into", account=one) for one in sides]
        lines.append(" · ".join([turn.say.entry(entry, turn.ledger.accounts, dated=True), *accounts]))
    return Reply(text="\n".join(lines))


@command
async def delete_entry(intent: DeleteEntry, turn: Turn) -> Outcome:
    ids = await resolve(intent, turn)
    if isinstance(ids, Ask):
        return ids
    seal = zlib.crc32(repr(sorted(ids)).encode())
    if intent.confirmed is False:
        return Reply(text=turn.say("entries.kept"))
    if len(ids) > 5 and not (intent.confirmed and intent.asked_of == seal):
        choices = {turn.say("entries.delete_yes"): True, turn.say("entries.delete_no"): False}
        waiting = DeleteEntry(target=intent.target, asked_of=seal)
        return Ask(waiting, "confirmed", turn.say("entries.ask_delete", count=len(ids)), choices, passing=True)
    turn.referred.update(ids)
    entries, lines = await still_saved(ids, turn), []
    for entry in entries:
        if entry.id not in turn.ledger.removed:
            whole = await turn.ledger.transaction(entry.id)
            await turn.ledger.delete([whole.id])
            lines += [confirmation("entry.deleted", part, turn).text for part in whole.entries]
    turn.dialogue.attend_to(entries)
    return Reply(text="\n".join(lines))


def _account_left(old: Entry, new: Entry, turn: Turn) -> list[str]:
    """The move from one account to another, and the first one's balance. The other's follows every confirmation."""
    was, now = (turn.ledger.accounts.get(entry.account_id or 0) for entry in (old, new))
    if not (was and now) or was.id == now.id or old.kind not in _ONE_SIDED or new.kind not in _ONE_SIDED:
        return []
    return [turn.say("entry.moved", old=was, new=now), turn.say.balance(was)]


def _question(intent: CorrectEntry, old: Entry, kind: EntryKind, turn: Turn) -> Ask | None:
    if not intent.model_dump(exclude={"target", "answers"}, exclude_defaults=True):
        return Ask(intent, "amount", turn.say("entry.ask_correction", entry=turn.say.entry(old, turn.ledger.accounts)))
    for field, ref in (("account", intent.account), ("to_account", intent.to_account)):
        if ref and not find_account(ref, turn) and not account_type(ref):
            return Ask(intent, field, turn.say("account.ask_which_instead"), account_choices(turn))
    if kind == "transfer" and not (intent.account or old.source_id):
        return Ask(intent, "account", turn.say("transfer.ask_from"), account_choices(turn))
    if kind == "transfer" and not (intent.to_account or old.target_id):
        return Ask(intent, "to_account", turn.say("transfer.ask_to"), account_choices(turn))
    return None


async def _amend(old: Entry, new: Entry, turn: Turn) -> Reply:
    """Balances and budgets are told again only where they can have changed."""
    if new == old:
        return Reply(text=turn.say("entry.unchanged", entry=turn.say.entry(old, turn.ledger.accounts)))
    saved = await turn.ledger.amend(old, new)
    month = turn.context.calendar.month()
    if (new.postings, new.category, new.date in month) == (old.postings, old.category, old.date in month):
        return Reply(text=turn.say("entry.corrected", entry=turn.say.entry(saved, turn.ledger.accounts)))
    is_lesson = new.category != old.category and new.note == old.note and new.kind == old.kind
    return confirmation("entry.corrected", saved, turn, await learn(saved, turn) if is_lesson else ())


async def _one_sided(new: Entry, old: Entry, intent: CorrectEntry, turn: Turn) -> Entry:
    currency = new.amount.currency
    wanted = paying_account(intent.account or intent.to_account, turn, currency)
    if wanted and wanted.currency != currency and account_type(intent.account):
        wanted = None  # "it was cash" means cash in the entry's currency
    if wanted and wanted.currency != currency:
        raise RefusalError("account.other_currency", account=wanted, code=wanted.currency)
    category = await named_category(intent.category, turn) if intent.category else old.category
    if intent.category and not intent.kind and not fitting(category, new.kind):
        side = "spending" if new.kind == "income" else "income"
        raise RefusalError(f"category.of_{side}", name=turn.say.category(category or ""))
    if wanted is None and (kind := account_type(intent.account)):
        wanted = await open_unnamed(kind, currency, turn)
    account = await _in_currency(wanted or turn.ledger.accounts.get(old.account_id or 0), currency, turn)
    return placed(replace(new, category=fitting(category, new.kind) or "other"), account)


async def _in_currency(account: Account | None, currency: str, turn: Turn) -> Account:
    """A share that a friend paid is still owed to them in another currency."""
    if account and account.type == "debt":
        return await debt_with(account.name, currency, turn)
    return await account_for(currency, account, turn)


async def _two_sided(new: Entry, old: Entry, intent: CorrectEntry, turn: Turn) -> Entry:
    """A transfer, an exchange, a loan or an opening balance."""
    source, target = (turn.ledger.accounts.get(side or 0) for side in (old.source_id, old.target_id))
    currency = new.amount.currency
    if any(side and side.type == "debt" for side in (source, target)):
        source, target = [await _loan_side(side, currency, intent, turn) for side in (source, target)]
    elif old.kind in SPOKEN_OF:
        source = find_account(intent.account, turn, currency) or source
        target = find_account(intent.to_account, turn, currency) or target
        if source is None or target is None or source == target:
            raise RefusalError("transfer.same_account")
    for side, held in ((source, new.amount), (target, new.received or new.amount)):
        if side and side.currency != held.currency:
            raise RefusalError("transfer.other_currency", account=side, code=side.currency)
    return replace(new, source_id=source.id if source else None, target_id=target.id if target else None, category=None)


async def _loan_side(side: Account | None, currency: str, intent: CorrectEntry, turn: Turn) -> Account | None:
    if side is None:
        return None
    if side.type != "debt":
        return await account_for(currency, find_account(intent.account, turn, currency) or side, turn)
    turn.dialogue.person = short_name(intent.person or side.name)
    return await debt_with(turn.dialogue.person, currency, turn)
