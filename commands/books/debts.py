"""Loans and repayments. A debt is an account named for the person."""

from collections.abc import Sequence
from decimal import Decimal

from ai.dialogue import Listing
from ai.intents.accounts import RenameAccount
from ai.intents.debts import Direction, RecordDebt, ShowDebts
from commands.books.confirmations import loan_confirmation
from commands.books.foreign_debts import ask_how_much_it_settled, ask_what_it_came_to, billed_account, repay_by_exchange
from commands.books.groups import who_owes_whom
from commands.books.invoices import as_invoice_payment
from commands.books.lookup import (
    account_called,
    account_for,
    as_debts_have_it,
    debt_with,
    debts_with,
    exact,
    find_account,
    past_day,
    short_name,
)
from commands.turn import Turn
from commands.turn.dispatch import carry_out, resumed
from commands.turn.registry import Outcome, command, tool
from commands.turn.reply import Ask, RefusalError, Reply
from commands.turn.voice import Voice, numbered
from storage.books.groups import same_person
from storage.money import Money, totals
from storage.records import Account, Entry, Term

_TOWARD_THEM = ("lent", "repaid_by_user", "they_owe")
_ON_PAPER = ("they_owe", "user_owes", "forgiven")  # no money moves
_LESSENING = {"repaid_by_them": (1,), "repaid_by_user": (-1,), "forgiven": (1, -1)}  # the signs of debts that they fit


@command
async def record_debt(intent: RecordDebt, turn: Turn) -> Outcome:
    day = past_day(intent.date, turn)
    person = intent.person or _only_debtor(intent, turn)
    if person is None:
        known = {debt.name: debt.name for debt in turn.ledger.debts if debt.balance}
        return Ask(intent, "person", turn.say(f"debt.ask_person.{_asking(intent)}"), known)
    alike = {debt.name: debt.name for debt in turn.ledger.debts if same_person(person, debt.name)}
    if len(alike) > 1 and not (debts_with(person, turn) or intent.answers):
        return Ask(intent, "person", turn.say(f"debt.ask_person.{_asking(intent)}"), alike)
    person = as_debts_have_it(person, turn) if intent.direction in _LESSENING else person
    turn.dialogue.person = short_name(person)
    intent = intent.model_copy(update={"person": person})
    if intent.left is not None:
        return _restated(intent, intent.left, turn)
    debts = _lessenable(intent.model_copy(update={"currency": None}), debts_with(person, turn))
    if unsettled := ask_how_much_it_settled(intent, debts, turn):
        return unsettled
    owed = _being_lessened(intent, person, turn)
    if intent.amount is None and not (owed and intent.in_full):
        everything = {turn.say("debt.all_of_it"): abs(owed.balance).amount} if owed else None
        question = turn.say(f"debt.ask_amount.{_asking(intent)}", person=person)
        return Ask(intent, "amount", question, everything)
    wanted = find_account(intent.account, turn, intent.currency)
    amount = _amount(intent, owed, wanted, turn)
    if owed and (unbilled := ask_what_it_came_to(intent, amount, wanted, turn)):
        return unbilled
    if owed and intent.direction == "repaid_by_them" and (paid := await as_invoice_payment(intent, owed, amount, turn)):
        billed = intent.billed and intent.billed - (paid.billed or 0)
        rest = intent.model_copy(update={"amount": amount.amount - (paid.amount or 0), "billed": billed or None})
        return await resumed(rest, (await carry_out(paid, turn)).text, turn) if rest.amount else paid
    if owed and (own := await billed_account(intent, amount, turn)):
        return await repay_by_exchange(intent, amount, owed, own, turn)
    own_id = None if intent.direction in _ON_PAPER else await lending_account(amount.currency, wanted, turn)
    debt = owed or await debt_with(person, amount.currency, turn)
    is_toward_them = debt.balance.minor < 0 if intent.direction == "forgiven" else intent.direction in _TOWARD_THEM
    source_id, target_id = (own_id, debt.id) if is_toward_them else (debt.id, own_id)
    entry = await turn.ledger.add(Entry("loan", amount, day, source_id, target_id, note=intent.note))
    turn.dialogue.query = ShowDebts(person=debt.name)
    if turn.context.book.shared:
        return await noted_in_group(turn)
    # The balance that follows would say the same again.
    is_first = intent.direction in ("they_owe", "user_owes") and not debt.balance
    return loan_confirmation(f"debt.saved.{'noted' if is_first else intent.direction}", entry, debt, turn)


@tool
@command
async def show_debts(intent: ShowDebts, turn: Turn) -> Outcome:
    turn.dialogue.query = intent
    if turn.context.book.shared:
        return Reply(text=await who_owes_whom(turn))
    if intent.person:
        turn.dialogue.person = intent.person
        debts = debts_with(intent.person, turn)
        lines = [_line(debt, turn) for debt in [debt for debt in debts if debt.balance] or debts[:1]]
        return Reply(text="\n".join(lines) or turn.say("debt.none_with", person=intent.person))
    debts = sorted((debt for debt in turn.ledger.debts if debt.balance), key=lambda debt: debt.balance.minor < 0)
    cards = [card for card in turn.ledger.open_accounts if card.type == "card" and card.balance.minor < 0]
    if not (debts or cards):
        raise RefusalError("debts.none")
    turn.dialogue.listing = Listing(of="people", items=[debt.name for debt in debts])
    people = [_line(debt, turn) for debt in debts]
    lines = [*(numbered(people) if len(people) > 1 else people), *map(turn.say.balance, cards)]
    for key, sign in (("debts.total_theirs", 1), ("debts.total_yours", -1)):
        if len(side := [abs(debt.balance) for debt in (*debts, *cards) if sign * debt.balance.minor > 0]) > 1:
            lines.append(turn.say(key, amounts=totals(side)))
    return Reply(text="\n".join([turn.say("debts.title"), *lines] if len(lines) > 1 else lines))


async def rename_person(debts: Sequence[Account], intent: RenameAccount, turn: Turn) -> Outcome:
    """A gam'iya's account goes by the name of its schedule, and a group's debts by those of its members."""
    if turn.context.book.shared or Term("recurring", debts[0].name, "gamiya") in turn.context.terms:
        raise RefusalError("debt.name_stays", person=debts[0])
    if intent.name is None:
        return Ask(intent, "name", turn.say("account.ask_name", account=debts[0]))
    name = turn.dialogue.person = short_name(intent.name)
    if account_called(name, turn) not in (None, *debts):
        raise RefusalError("account.name_taken", name=name)
    for debt in debts:
        await turn.ledger.change_account(debt.id, name=name)
    return Reply(text=turn.say("account.renamed", old=debts[0], new=name))


def _restated(intent: RecordDebt, left: Decimal, turn: Turn) -> Outcome:
    """What is owed now, as a change from what was. Only the user knows if a fall was repaid or forgiven."""
    repaid: Direction = "repaid_by_them" if intent.direction in ("they_owe", "repaid_by_them") else "repaid_by_user"
    debts = _lessenable(intent.model_copy(update={"direction": repaid}), debts_with(intent.person or "", turn))
    currency = debts[0].currency if debts else intent.currency
    fall = (abs(debts[0].balance).amount if debts else 0) - left
    if not fall or (fall < 0 and intent.direction == repaid):
        # After a repayment in the same message, the balance is shown already.
        return Reply(text="") if turn.confirmed else ShowDebts(person=intent.person)
    change = intent.model_copy(update={"amount": abs(fall), "currency": currency, "left": None})
    if fall < 0 or intent.direction == repaid:
        return change
    question = turn.say("debt.ask_how", person=debts[0], amount=exact(fall, debts[0].currency))
    ways = {turn.say("debt.way.repaid"): repaid, turn.say("debt.way.forgiven"): "forgiven"}
    return Ask(change, "direction", question, ways, passing=True)


def circle_line(circle: Account, say: Voice) -> str:
    side = "even" if not circle.balance else "ahead" if circle.balance.minor > 0 else "behind"
    return say(f"gamiya.balance.{side}", name=circle, amount=abs(circle.balance))


def _line(debt: Account, turn: Turn) -> str:
    is_a_circle = Term("recurring", debt.name, "gamiya") in turn.context.terms
    return circle_line(debt, turn.say) if is_a_circle else turn.say.balance(debt)


async def lending_account(currency: str, wanted: Account | None, turn: Turn) -> int | None:
    """In a group, a member lends from their own pocket, which is outside its book."""
    return None if turn.context.book.shared else (await account_for(currency, wanted, turn)).id


async def noted_in_group(turn: Turn) -> Reply:
    return Reply(text=f"{turn.say('debt.noted')}\n{await who_owes_whom(turn)}")


def _asking(intent: RecordDebt) -> str:
    return intent.direction if intent.direction in ("lent", "borrowed") else "other"


def _amount(intent: RecordDebt, owed: Account | None, wanted: Account | None, turn: Turn) -> Money:
    """No more can be forgiven than is owed."""
    if owed and intent.amount is None:
        return abs(owed.balance)
    amount = exact(intent.amount or 0, intent.currency or (owed or wanted or turn.context.book).currency)
    if owed and intent.direction == "forgiven" and amount.minor > abs(owed.balance.minor):
        raise RefusalError("debt.not_that_much", balance=turn.say.balance(owed))
    return amount


def _lessenable(intent: RecordDebt, debts: list[Account]) -> list[Account]:
    signs = _LESSENING.get(intent.direction, ())
    held = (debt for debt in debts if intent.currency in (None, debt.currency))
    return [debt for debt in held if any(sign * debt.balance.minor > 0 for sign in signs)]


def _only_debtor(intent: RecordDebt, turn: Turn) -> str | None:
    debts = _lessenable(intent, turn.ledger.debts)
    return debts[0].name if len(debts) == 1 else None


def _being_lessened(intent: RecordDebt, person: str, turn: Turn) -> Account | None:
    """With no such debt, a repayment would read as a new one the other way round. In a group, members owe by shares."""
    if intent.direction not in _LESSENING or (turn.context.book.shared and intent.direction != "forgiven"):
        return None
    if not (debts := _lessenable(intent, debts_with(person, turn))):
        raise RefusalError(f"debt.unknown.{intent.direction}", person=person)
    return next((debt for debt in debts if debt.currency == turn.context.book.currency), debts[0])
