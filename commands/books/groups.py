"""Who owes whom in a shared book: its spending is shared equally, and loans between people count as they are."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from commands.books.lookup import same_person
from commands.turn import Turn
from storage.books.entries import SPENDING, Selection, find_entries, sum_entries
from storage.money import Money


def is_everyone(people: Sequence[str], turn: Turn) -> bool:
    others = {name for user_id, name in turn.say.members.items() if user_id != turn.context.user.id}
    return not people or {_member(person, turn) for person in people} == others


async def who_owes_whom(turn: Turn) -> str:
    lines = [
        turn.say("group.owes", debtor=debtor, creditor=creditor, amount=Money(minor, currency))
        for currency, credit in (await _credits(turn)).items()
        for debtor, creditor, minor in _payments(credit)
    ]
    return "\n".join(
        [*(lines or [turn.say("group.even")]), turn.say("group.sharing", people=[*turn.say.members.values()])]
    )


async def _credits(turn: Turn) -> dict[str, Counter[str]]:
    """For each currency, how far each person is ahead. They sum to zero."""
    credits: dict[str, Counter[str]] = defaultdict(Counter)
    for paid in await sum_entries(turn.connection, Selection(turn.book_id, SPENDING), by="user_id"):
        share, credit = paid.amount.minor // len(turn.say.members), credits[paid.amount.currency]
        for name in turn.say.members.values():
            credit[name] -= share
            credit[turn.say.member(paid.group)] += share
    for loan in await find_entries(turn.connection, Selection(turn.book_id, ["loan"])):
        for posting in loan.postings:
            account = turn.ledger.accounts.get(posting.account_id or 0)
            if account and account.type == "debt":
                credits[loan.amount.currency][turn.say.member(loan.user_id)] += posting.amount.minor
                credits[loan.amount.currency][_member(account.name, turn)] -= posting.amount.minor
    return credits


def _member(person: str, turn: Turn) -> str:
    return next((name for name in turn.say.members.values() if same_person(person, name)), person)


def _payments(credit: Counter[str]) -> Iterator[tuple[str, str, int]]:
    """Few payments that leave everyone even: the one furthest behind pays the one furthest ahead."""
    while any(credit.values()):
        (creditor, ahead), *_, (debtor, behind) = credit.most_common()
        paid = min(ahead, -behind)
        credit.update({creditor: -paid, debtor: paid})
        yield debtor, creditor, paid
