"""After an import: where the books and the statement differ, each difference with the taps that mend it."""

from collections.abc import Iterator
from dataclasses import replace

from ai.intents.files import AcceptClosing, Difference, FileShop, Mend, Reconcile, Review
from commands.books.confirmations import confirmation
from commands.books.lookup import open_unnamed, preferred
from commands.files.closing import compare_closing
from commands.files.shops import MOST_SHOPS
from commands.turn import Turn
from commands.turn.registry import Outcome, command
from commands.turn.reply import Button, RefusalError, Reply
from storage.books.marks import add_marks
from storage.books.queries import entries_by_id
from storage.books.shops import unsorted_shops
from storage.money import Money
from storage.records import Entry

_SHOWN = 4

# An entry of the books, and the statement's row that may be the same payment.
Pair = tuple[Entry, Entry | None]


@command
async def reconcile(intent: Reconcile, turn: Turn) -> Outcome:
    review, lines = intent.review, []
    for entry, row in await _standing(review, turn):
        if entry.id in intent.entry_ids and intent.mend != "keep":
            turn.referred.add(entry.id)
            lines.append(await _mend(intent.mend, entry, row, turn))
    rest = [one for one in review.differences if one.entry_id not in intent.entry_ids]
    left = await what_is_left(review.model_copy(update={"differences": rest}), turn)
    text = "\n\n".join(filter(None, ["\n".join(lines), left.text])) or turn.say("review.done")
    return Reply(text=text, buttons=left.buttons)


@command
async def accept_closing(intent: AcceptClosing, turn: Turn) -> Outcome:
    if (account := turn.ledger.accounts.get(intent.account_id)) is None:
        raise RefusalError("account.gone")
    await turn.ledger.state_balance(account.id, Money(intent.minor, account.currency), intent.day, intent.after_id)
    done = turn.say("account.balance_set", balance=turn.say.balance(turn.ledger.accounts[account.id]))
    left = await what_is_left(intent.review.model_copy(update={"closing": None}), turn)
    return Reply(text=f"{done}\n\n{left.text}".strip(), buttons=left.buttons)


async def what_is_left(review: Review, turn: Turn) -> Reply:
    """A tap uses up all the buttons of its message, so each answer offers the rest again."""
    say, pairs = turn.say, await _standing(review, turn)
    review = review.model_copy(update={"differences": [_difference(*pair) for pair in pairs]})
    lines = [*_listed(pairs, turn), *([say("review.more", rows=len(pairs) - _SHOWN)] if pairs[_SHOWN:] else [])]
    taps = [
        (f"{number}. {say(f'review.mend.{mend}')}", mend, [entry.id])
        for number, (entry, row) in enumerate(pairs[:_SHOWN], 1)
        for mend in _mends(entry, row, turn)
    ]
    if len(near := [entry.id for entry, row in pairs if row and not _is_a_move(entry, row)]) > 1:
        taps.append((say("review.merge_all", rows=len(near)), "merge", near))
    if pairs[_SHOWN:]:
        taps.append((say("review.next"), "keep", [entry.id for entry, _ in pairs[:_SHOWN]]))
    buttons = [
        Button(label=label, intent=Reconcile(review=review, mend=mend, entry_ids=ids)) for label, mend, ids in taps
    ]
    if remark := await compare_closing(review, turn):
        lines += ["", remark.text]
        buttons += remark.buttons
    if review.action_id and await unsorted_shops(turn.connection, turn.book_id, review.action_id, MOST_SHOPS):
        buttons.append(Button(label=say("review.sort"), intent=FileShop(review=review)))
    return Reply(text="\n".join(lines).strip(), buttons=buttons)


def _difference(entry: Entry, row: Entry | None) -> Difference:
    return Difference(entry_id=entry.id, row_id=row.id if row else None)


async def _standing(review: Review, turn: Turn) -> list[Pair]:
    """Either entry may have been deleted since, or the import undone."""
    ids = [one for difference in review.differences for one in (difference.entry_id, difference.row_id) if one]
    live = {entry.id: entry for entry in await entries_by_id(turn.connection, turn.book_id, ids)} if ids else {}
    return [
        (live[one.entry_id], live.get(one.row_id or 0))
        for one in review.differences
        if one.entry_id in live and one.row_id in (None, *live)
    ]


def _listed(pairs: list[Pair], turn: Turn) -> Iterator[str]:
    say, accounts, heading = turn.say, turn.ledger.accounts, None
    for number, (entry, row) in enumerate(pairs[:_SHOWN], 1):
        if heading != (
            heading := "review.moves" if _is_a_move(entry, row) else "review.near" if row else "review.lacking"
        ):
            yield say(heading)
        yield f"{number}. {say.row(entry, accounts, dated=True)}"
        if row:
            key = "review.charged" if row.account_id == entry.account_id else "review.elsewhere"
            yield say(key, row=say.row(row, accounts, dated=True), account=accounts[entry.account_id or 0])


def _is_a_move(entry: Entry, row: Entry | None) -> bool:
    return row is not None and {entry.kind, row.kind} == {"expense", "income"}


def _mends(entry: Entry, row: Entry | None, turn: Turn) -> list[Mend]:
    if row:
        return ["move" if _is_a_move(entry, row) else "merge"]
    may_be_cash = entry.category and not entry.part_of and turn.ledger.accounts[entry.account_id or 0].type != "cash"
    return ["cash", "delete"] if may_be_cash else [] if entry.part_of else ["delete"]


async def _mend(mend: Mend, entry: Entry, row: Entry | None, turn: Turn) -> str:
    ledger, currency = turn.ledger, entry.amount.currency
    if mend == "delete":
        await ledger.delete([entry.id])
        return confirmation("entry.deleted", entry, turn).text
    if row:  # the user's words stay, with the bank's sum and account
        await ledger.delete([row.id])
        await add_marks(turn.connection, entry.id, [row.fingerprint or ""], await turn.action.begin())
        new = replace(entry, amount=row.amount, source_id=row.source_id, target_id=row.target_id)
        if mend == "move":
            source, target = row.source_id or entry.source_id, row.target_id or entry.target_id
            new = replace(entry, kind="transfer", category=None, payee=None, source_id=source, target_id=target)
    else:
        purses = (one for one in ledger.open_accounts if (one.type, one.currency) == ("cash", currency))
        cash = preferred(purses) or await open_unnamed("cash", currency, turn)
        new = replace(entry, source_id=entry.source_id and cash.id, target_id=entry.target_id and cash.id)
    return confirmation("entry.corrected", await ledger.amend(entry, new), turn).text
