"""What a correction makes of one entry."""

from dataclasses import replace
from decimal import Decimal

from ai.intents.entries import CorrectEntry
from commands.books.categories import learn, named_category
from commands.books.confirmations import confirmation
from commands.books.debts import lending_account
from commands.books.entries import placed
from commands.books.lookup import (
    account_choices,
    account_for,
    account_type,
    as_debts_have_it,
    debt_with,
    debts_with,
    exact,
    find_account,
    fitting,
    open_unnamed,
    past_day,
    paying_account,
    short_name,
)
from commands.books.splits import meant_bill, split_confirmation
from commands.turn import Turn
from commands.turn.reply import Ask, RefusalError, Reply
from locales.folding import fold
from storage.books.filters import SPOKEN_OF
from storage.books.tags import as_tags
from storage.money import Money
from storage.records import Account, Entry, EntryKind, Transaction

_ONE_SIDED: tuple[EntryKind, ...] = ("expense", "income", "refund")
_CHANGEABLE: tuple[EntryKind, ...] = (*_ONE_SIDED, "transfer", "loan")

Sides = tuple[Account | None, Account | None]


def changes_in(intent: CorrectEntry) -> set[str]:
    return set(intent.model_dump(exclude={"target", "answers", "teach"}, exclude_defaults=True))


def question_about(old: Entry, intent: CorrectEntry, turn: Turn) -> Ask | None:
    """For what the correction still lacks."""
    say, kind = turn.say, _new_kind(old, intent)
    if not changes_in(intent):
        return Ask(intent, "amount", say("entry.ask_correction", entry=say.entry(old, turn.ledger.accounts)))
    for field, ref in (("account", intent.account), ("to_account", intent.to_account)):
        if ref and not find_account(ref, turn) and not account_type(ref):
            return Ask(intent, field, say("account.ask_which_instead"), account_choices(turn))
    source, target = (side if side and side.type != "debt" else None for side in _sides(old, turn))
    if kind == "transfer" and not (intent.account or source):
        return Ask(intent, "account", say("transfer.ask_from"), account_choices(turn, but=target))
    if kind == "transfer" and not (intent.to_account or target):
        return Ask(intent, "to_account", say("transfer.ask_to"), account_choices(turn, but=source))
    if kind == "loan" and not (intent.person or _debt_of(old, turn)):
        known = {debt.name: debt.name for debt in turn.ledger.debts if debt.balance}
        asking = intent.kind if intent.kind in ("lent", "borrowed") else "other"
        return Ask(intent, "person", say(f"debt.ask_person.{asking}"), known)
    return None


async def correct(old: Entry, intent: CorrectEntry, turn: Turn, *, is_a_lesson: bool) -> Reply:
    """An amount that is said of a split is the whole bill's. In a lesson, a new category is learnt for its note."""
    whole = await turn.ledger.transaction(old.id)
    old = next(entry for entry in whole.entries if entry.id == old.id)  # it may have followed another part
    if intent.person and not intent.kind and old.kind in _ONE_SIDED:
        return await _paid_by(intent.person, whole, intent, turn)
    if not (whole.is_split and (intent.amount or intent.change)):
        return await _amend(old, await _corrected(old, intent, turn), turn, is_a_lesson=is_a_lesson)
    told = intent.amount and meant_bill(intent.amount, whole, turn)
    bill = _new_amount(whole.total, intent.model_copy(update={"amount": told}))
    if changes_in(rest := intent.model_copy(update={"amount": None, "change": None})):
        await turn.ledger.amend(whole.main, await _corrected(whole.main, rest, turn))
    return await split_confirmation(await turn.ledger.rebill(whole.id, bill), turn)


async def _paid_by(person: str, whole: Transaction, intent: CorrectEntry, turn: Turn) -> Reply:
    """Of a bill that the user split with them. Anything else that a person could be said to be is unclear."""
    shares, debts = [part for part in whole.parts if part.role == "share"], debts_with(person, turn)
    debt = next((one for one in debts if one.id in [share.target_id for share in shares]), None)
    if debt is None or len(shares) != len(whole.parts):
        raise RefusalError("entry.no_person")
    paid = await turn.ledger.rewrite(whole.id, replace(whole.main, source_id=debt.id, bill=whole.total))
    turn.vacated += [side for entry in whole.entries for side in (entry.source_id, entry.target_id) if side]
    if changes_in(rest := intent.model_copy(update={"person": None})):
        await correct(paid.main, rest, turn, is_a_lesson=False)
        paid = await turn.ledger.transaction(paid.id)
    return await split_confirmation(paid, turn)


def with_its_account(entry: Entry, turn: Turn) -> str:
    sides = [turn.ledger.accounts[side] for side in (entry.source_id, entry.target_id) if side and entry.category]
    accounts = [turn.say("entry.out_of" if entry.source_id else "entry.into", account=account) for account in sides]
    return " · ".join([turn.say.entry(entry, turn.ledger.accounts, dated=True), *accounts])


async def category_for(intent: CorrectEntry, kind: EntryKind, turn: Turn) -> str | None:
    """One that is new is added."""
    category = await named_category(intent.category, turn) if intent.category else None
    if category and not intent.kind and not fitting(category, kind):
        raise RefusalError(
            f"category.of_{'spending' if kind == 'income' else 'income'}", name=turn.say.category(category)
        )
    return category


async def _corrected(old: Entry, intent: CorrectEntry, turn: Turn) -> Entry:
    if old.kind == "sent":
        raise RefusalError("send.undo_first")
    if old.foreign and old.kind == "income" and intent.currency not in (None, old.amount.currency):
        raise RefusalError("entry.in_other_currency", amount=old.amount)  # What it settled would not follow.
    if old.received and intent.amount and _is_of_what_was_received(old, intent, turn):
        old = replace(old, received=exact(intent.amount, old.received.currency))
        intent = intent.model_copy(update={"amount": None, "currency": None})
    new = replace(
        old,
        kind=_new_kind(old, intent),
        amount=_new_amount(old.amount, intent),
        date=past_day(intent.date, turn) if intent.date else old.date,
        note=intent.note or old.note,
        payee=intent.payee or _payee_kept(old, intent.note or old.note),
        tags=as_tags([*old.tags, *intent.tags]),
    )
    if new.kind in _ONE_SIDED:
        return await _one_sided(new, old, intent, turn)
    if intent.category and not intent.kind:
        raise RefusalError("entry.has_no_category")
    source, target = await (_loan_sides if new.kind == "loan" else _own_sides)(new, old, intent, turn)
    for side, held in ((source, new.amount), (target, new.received or new.amount)):
        if side and side.currency != held.currency:
            raise RefusalError("transfer.other_currency", account=side, code=side.currency)
    return replace(new, source_id=source.id if source else None, target_id=target.id if target else None, category=None)


def _is_of_what_was_received(exchange: Entry, intent: CorrectEntry, turn: Turn) -> bool:
    """By its currency. A bare sum for a debt that was repaid in another is what that came to in the account."""
    if intent.currency:
        return exchange.received is not None and intent.currency == exchange.received.currency
    return (debt := _debt_of(exchange, turn)) is not None and debt.id == exchange.source_id


def _payee_kept(old: Entry, note: str) -> str | None:
    """One that came from the note goes when the note no longer has it."""
    name = fold(old.payee or "")
    return None if name in fold(old.note) and name not in fold(note) else old.payee


def _new_kind(old: Entry, intent: CorrectEntry) -> EntryKind:
    if old.kind not in _CHANGEABLE:
        return old.kind
    match intent.kind:
        case "lent" | "borrowed" | "repayment":
            return "loan"
        case None if intent.reverse and old.kind in _ONE_SIDED:
            return "income" if old.kind == "expense" else "expense"
    return intent.kind or old.kind


def _new_amount(old: Money, intent: CorrectEntry) -> Money:
    amount = (intent.amount or old.amount) + (intent.change or Decimal(0))
    if amount <= 0:
        raise RefusalError("entry.not_above_zero", amount=old)
    if intent.change and not intent.amount and intent.currency not in (None, old.currency):
        raise RefusalError("entry.in_other_currency", amount=old)
    return exact(amount, intent.currency or old.currency)


async def _amend(old: Entry, new: Entry, turn: Turn, *, is_a_lesson: bool) -> Reply:
    """Balances and budgets are told again only where they can have changed."""
    if new == old:
        return Reply(text=turn.say("entry.unchanged", entry=with_its_account(old, turn)))
    saved = await turn.ledger.amend(old, new)
    month = turn.context.calendar.month()
    if (new.postings, new.category, new.date in month) == (old.postings, old.category, old.date in month):
        return Reply(text=turn.say("entry.corrected", entry=turn.say.entry(saved, turn.ledger.accounts)))
    is_a_lesson &= new.category != old.category and new.note == old.note and new.kind == old.kind
    remarks = [*(await learn(saved, turn) if is_a_lesson else ()), *_move(old, new, turn)]
    turn.vacated += [side.id for side in _sides(old, turn) if side]
    return confirmation("entry.corrected", saved, turn, remarks)


def _move(old: Entry, new: Entry, turn: Turn) -> list[str]:
    (was, *_), (now, *_) = ([side for side in _sides(entry, turn) if side] for entry in (old, new))
    is_moved = was.id != now.id and old.kind in _ONE_SIDED and new.kind in _ONE_SIDED
    return [turn.say("entry.moved", old=was, new=now)] if is_moved else []


def _sides(entry: Entry, turn: Turn) -> Sides:
    return turn.ledger.accounts.get(entry.source_id or 0), turn.ledger.accounts.get(entry.target_id or 0)


def _debt_of(entry: Entry, turn: Turn) -> Account | None:
    return next((side for side in _sides(entry, turn) if side and side.type == "debt"), None)


def _own_account(entry: Entry, turn: Turn) -> Account | None:
    return next((side for side in _sides(entry, turn) if side and side.type != "debt"), None)


async def _one_sided(new: Entry, old: Entry, intent: CorrectEntry, turn: Turn) -> Entry:
    currency = new.amount.currency
    wanted = paying_account(intent.account or intent.to_account, turn, currency)
    if wanted and wanted.currency != currency and account_type(intent.account):
        wanted = None  # "it was cash" means cash in the entry's currency
    if wanted and wanted.currency != currency:
        raise RefusalError("account.other_currency", account=wanted, code=wanted.currency)
    category = await category_for(intent, new.kind, turn) or old.category
    if wanted is None and (kind := account_type(intent.account)):
        wanted = await open_unnamed(kind, currency, turn)
    if wanted is None and old.kind != "loan" and (debt := _debt_of(old, turn)):
        account = await debt_with(debt.name, currency, turn)  # a share that a friend paid is still owed to them
    else:
        account = await account_for(currency, wanted or _own_account(old, turn), turn)
    return placed(replace(new, category=fitting(category, new.kind) or "other"), account)


async def _own_sides(new: Entry, old: Entry, intent: CorrectEntry, turn: Turn) -> Sides:
    """Of a transfer, an exchange or an opening balance."""
    source, target = _sides(old, turn)
    if old.kind not in SPOKEN_OF:
        return source, target
    if intent.reverse:
        source, target = target, source
    source = await _named_account(intent.account, new.amount.currency, turn) or source
    target = await _named_account(intent.to_account, (new.received or new.amount).currency, turn) or target
    if source is None or target is None or source.id == target.id:
        raise RefusalError("transfer.same_account")
    return source, target


async def _named_account(ref: str | None, currency: str, turn: Turn) -> Account | None:
    kind = account_type(ref)
    return find_account(ref, turn, currency) or (await open_unnamed(kind, currency, turn) if kind else None)


async def _loan_sides(new: Entry, old: Entry, intent: CorrectEntry, turn: Turn) -> Sides:
    currency, debt, own = new.amount.currency, _debt_of(old, turn), _own_account(old, turn)
    person = short_name(intent.person or (debt.name if debt else ""))
    person = turn.dialogue.person = as_debts_have_it(person, turn) if intent.kind == "repayment" else person
    if intent.kind == "repayment" and old.kind != "loan" and not any(one.balance for one in debts_with(person, turn)):
        raise RefusalError(f"debt.unknown.{'repaid_by_user' if old.source_id else 'repaid_by_them'}", person=person)
    went_to_them = old.target_id == debt.id if debt and old.kind == "loan" else old.source_id is not None
    goes_to_them = {"lent": True, "borrowed": False}.get(intent.kind or "", went_to_them != intent.reverse)
    if own or old.kind != "loan":  # or else no money moved
        named = find_account(intent.account or intent.to_account, turn, currency)
        own_id = await lending_account(currency, named or own, turn)
        own = turn.ledger.accounts.get(own_id or 0)
    theirs = await debt_with(person, currency, turn)
    return (own, theirs) if goes_to_them else (theirs, own)
