"""Invoices: owed to the user until they are paid, and income only then."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from ai.intents.debts import RecordDebt, ShowDebts
from ai.intents.entries import RecordEntry
from ai.intents.invoices import MoveInvoice, SendInvoice, ShowInvoices
from commands.books.confirmations import loan_confirmation
from commands.books.foreign_debts import billed_account
from commands.books.lookup import debt_with, debts_with, exact, past_day, rounded, short_name
from commands.plans.planning import within_reach
from commands.turn import Turn
from commands.turn.registry import Outcome, command, private
from commands.turn.reply import Ask, RefusalError, Reply
from locales.stemming import stems
from storage.books.invoices import Invoice, add_invoice, move_due_day, read_invoices
from storage.money import Money, totals
from storage.records import Account, Entry

_MOST_LISTED = 30


@private
@command
async def send_invoice(intent: SendInvoice, turn: Turn) -> Outcome:
    day, due = past_day(intent.date, turn), within_reach(intent.due, turn)
    if intent.person is None:
        return Ask(intent, "person", turn.say("invoice.ask_person"))
    if intent.amount is None:
        return Ask(intent, "amount", turn.say("invoice.ask_amount", person=short_name(intent.person)))
    amount = exact(intent.amount, intent.currency or turn.context.book.currency)
    client = await debt_with(intent.person, amount.currency, turn)
    entry = await turn.ledger.add(Entry("loan", amount, day, target_id=client.id, note=intent.note))
    await add_invoice(turn.action, entry, due)
    turn.dialogue.person = client.name
    saved = loan_confirmation("invoice.saved", entry, client, turn).text
    return Reply(text=f"{saved}\n{turn.say('invoice.due', day=due)}" if due else saved)


@private
@command
async def move_invoice(intent: MoveInvoice, turn: Turn) -> Outcome:
    """Of a client's several, the one last spoken of, or else the one that is due first."""
    awaited = await _open_with(debts_with(intent.person, turn) if intent.person else turn.ledger.debts, turn)
    if not awaited:
        raise RefusalError("invoice.none_for" if intent.person else "invoice.none", person=intent.person or "")
    in_focus = [one for one in awaited if one.entry.id in [entry.id for entry in turn.dialogue.focus]]
    if not (in_focus or intent.person) and len(clients := {one.client.name: one.client.name for one in awaited}) > 1:
        return Ask(intent, "person", turn.say("invoice.ask_person"), clients)
    invoice = min(in_focus or awaited, key=lambda one: one.due or one.entry.date)
    due = within_reach(intent.due, turn) or (invoice.due or turn.today) + timedelta(intent.later_by)
    if due < invoice.entry.date:
        raise RefusalError("plan.past", day=due)
    await move_due_day(turn.action, invoice.entry, due)
    return Reply(text=f"{turn.say('invoice.moved')}\n{_line(replace(invoice, due=due), turn)}")


@command
async def show_invoices(intent: ShowInvoices, turn: Turn) -> Outcome:
    say, sent = turn.say, await read_invoices(turn.connection, turn.book_id, turn.ledger.accounts)
    if intent.person:
        sent = [one for one in sent if one.client in debts_with(intent.person, turn)]
    if not sent and intent.person and debts_with(intent.person, turn):
        return ShowDebts(person=intent.person)
    if not sent:
        raise RefusalError("invoice.none_for" if intent.person else "invoice.none", person=intent.person or "")
    turn.dialogue.query = intent
    shown = [one for one in sent if (one.is_late(turn.today) if intent.late else one.left)]
    head = say(f"invoices.{'late' if intent.late else 'open'}.{'title' if shown else 'none'}")
    lines = [head, *(_line(one, turn) for one in shown[:_MOST_LISTED])]
    if len(shown) > 1:
        lines.append(say("accounts.total", amounts=totals(one.left for one in shown)))
    return Reply(text="\n".join(lines if intent.late else [*lines, *_by_client(sent, turn)]))


async def as_invoice_payment(intent: RecordDebt, debt: Account, amount: Money, turn: Turn) -> RecordEntry | None:
    """None if it repays a loan: one of just that sum, or any where no invoice is open. A loan is paid last."""
    invoiced = sum(one.left.minor for one in await _open_with([debt], turn))
    lent = debt.balance.minor - invoiced
    if not invoiced or amount.minor == lent != invoiced:
        return None
    paid = Money(amount.minor - min(max(amount.minor - invoiced, 0), max(lent, 0)), amount.currency)
    own = await billed_account(intent, amount, turn)
    billed = rounded(intent.billed * paid.minor / amount.minor, own.currency).amount if own and intent.billed else None
    said = intent.model_dump(include={"date", "note"}) | {"account": own.name if own else intent.account}
    said |= {"amount": paid.amount, "currency": paid.currency, "billed": billed}
    return RecordEntry(kind="income", payee=debt.name, **said)


async def awaited_from(intent: RecordEntry, turn: Turn) -> list[Invoice]:
    """The open invoices of the one client whom this income names."""
    if intent.kind != "income" or intent.category in ("salary", "gifts"):
        return []
    words = set(stems(f"{intent.note} {intent.payee or ''}"))
    named = [debt for debt in turn.ledger.debts if set() < set(stems(debt.name)) <= words]
    named = named or debts_with(intent.payee or intent.note or "-", turn)
    found = await _open_with([debt for debt in named if intent.currency in (None, debt.currency)], turn)
    return found if len({one.client for one in found}) == 1 else []


def settling(income: Entry, awaited: Sequence[Invoice]) -> tuple[Entry, Entry]:
    """The income, and the part by which the debt falls. What is paid beyond the invoices is only income."""
    client, paid = awaited[0].client, income.foreign or income.amount
    settled = Money(min(paid.minor, sum(one.left.minor for one in awaited)), client.currency)
    income = replace(income, category="business", payee=client.name)
    return income, Entry("loan", settled, income.date, client.id, note=income.note, role="settlement")


async def _open_with(clients: Sequence[Account], turn: Turn) -> list[Invoice]:
    if not (owing := {client.id for client in clients if client.balance.minor > 0}):
        return []
    sent = await read_invoices(turn.connection, turn.book_id, turn.ledger.accounts)
    return [one for one in sent if one.left and one.client.id in owing]


def _line(invoice: Invoice, turn: Turn) -> str:
    say, due = turn.say, invoice.due
    when = say("invoice.late" if invoice.is_late(turn.today) else "invoice.due", day=due) if due else ""
    what = say.gist(invoice.entry) if invoice.entry.note else ""
    return "• " + " · ".join(filter(None, [say.write(invoice.client), say.write(invoice.left), what, when]))


def _by_client(sent: Sequence[Invoice], turn: Turn) -> list[str]:
    lines = ["", turn.say("invoices.by_client")]
    for client in list(dict.fromkeys(one.client for one in reversed(sent)))[:_MOST_LISTED]:
        theirs, nothing = [one for one in sent if one.client == client], Money(0, client.currency)
        billed, left = sum((one.entry.amount for one in theirs), nothing), sum((one.left for one in theirs), nothing)
        lines.append(turn.say("invoices.client", person=client, billed=billed, paid=billed - left, left=left))
    return lines
