"""How an account's or a debt's balance came about."""

from collections.abc import Sequence
from dataclasses import replace

from ai.dialogue import Listing
from ai.intents.questions import Explain
from commands.reports.lists import PAGE, by_day
from commands.turn import Turn
from commands.turn.reply import Button, Reply
from storage.books.filters import SPOKEN_OF, Filter, Subject
from storage.books.queries import find_entries, has_any
from storage.money import Money
from storage.records import Account, Entry

_LOOKED_BACK = 200  # entries


async def statement(account: Account, shown: Sequence[int], turn: Turn) -> Reply:
    """A page of its entries, each with the balance after it."""
    say = turn.say
    lines = [line for line in await _running(account, len(shown) + PAGE + 1, turn) if line[0].id not in shown]
    if not lines:
        return Reply(text=say("more.nothing") if shown else say("why.no_entries", account=account))
    entries = [entry for entry, _, _ in lines[:PAGE]]
    ids = (*shown, *(entry.id for entry in entries))
    more = Explain(account_id=account.id, shown=ids) if lines[PAGE:] else None
    turn.dialogue.listing, turn.dialogue.browsing = Listing(of="entries", items=list(map(str, ids)), more=more), True
    turn.dialogue.attend_to(())
    # A debt is read from the side of whoever owes now.
    sign = -1 if account.type == "debt" and account.balance.minor < 0 else 1
    rows = [
        say(
            "why.row.up" if sign * moved.minor > 0 else "why.row.down",
            what=_what(entry, account, turn),
            moved=abs(moved).amount,
            balance=sign * after.amount,
        )
        for entry, moved, after in lines[:PAGE]
    ]
    text = "\n".join([say.balance(account), say("why.statement"), *by_day(entries, rows, len(shown) + 1, say)])
    return Reply(text=text, buttons=[Button(label=say("button.more"), intent=more)] if more else [])


async def why_below_zero(account: Account, turn: Turn) -> Reply:
    """The likeliest cause."""
    say, show = turn.say, [Button(label=turn.say("button.entries"), intent=Explain(account_id=account.id))]
    if account.balance.minor >= 0 or account.type == "card":
        key = "why.card" if account.balance.minor < 0 else "why.not_negative"
        return Reply(text=f"{say.balance(account)}\n{say(key)}", buttons=show)
    lines = await _running(account, _LOOKED_BACK, turn)
    tipped = next((entry for entry, moved, after in lines if after.minor < 0 <= (after - moved).minor), None)
    if not await has_any(turn.connection, Filter(turn.book_id, ["opening", "adjustment"], about=[_of(account)])):
        cause = say("why.never_stated", account=account)
    elif twin := _saved_twice([entry for entry, moved, after in lines if moved.minor < 0], account.balance):
        cause = say("why.saved_twice", entry=say.entry(twin, turn.ledger.accounts, dated=True))
        turn.dialogue.attend_to([twin])
    elif tipped:
        cause = say("why.tipped", entry=say.entry(tipped, turn.ledger.accounts, dated=True))
        turn.dialogue.attend_to([tipped])
    else:
        cause = say("why.money_missing")
    return Reply(text=f"{say.balance(account)}\n{cause}", buttons=show)


def _what(entry: Entry, account: Account, turn: Turn) -> str:
    """With its other account or its person, if it has one."""
    say = turn.say
    if entry.kind in ("opening", "adjustment"):
        return say(f"why.{entry.kind}")
    others = [turn.ledger.accounts[side] for side in (entry.source_id, entry.target_id) if side and side != account.id]
    return f"{say.gist(entry)} ({say.write(others)})" if others else say.gist(entry)


async def _running(account: Account, limit: int, turn: Turn) -> list[tuple[Entry, Money, Money]]:
    """Its latest entries, each with what it moved and the balance after it."""
    lines, balance = [], account.balance
    its_own = Filter(turn.book_id, [*SPOKEN_OF, "adjustment"], about=[_of(account)])
    found = await find_entries(turn.connection, its_own, "newest", limit)
    if len(found) < limit:  # the opening balance comes first, whatever is dated before it
        found += await find_entries(turn.connection, replace(its_own, kinds=["opening"]))
    for entry in found:
        moved = next(posting.amount for posting in entry.postings if posting.account_id == account.id)
        lines.append((entry, moved, balance))
        balance -= moved
    return lines


def _saved_twice(payments: Sequence[Entry], balance: Money) -> Entry | None:
    """One with a twin on its day, without which the account would not be short."""
    seen: dict[object, Entry] = {}
    for entry in payments:
        first = seen.setdefault((entry.date, entry.amount, entry.category), entry)
        if first is not entry and entry.amount.minor >= -balance.minor:
            return first
    return None


def _of(account: Account) -> Subject:
    return Subject(accounts=[account.id])
