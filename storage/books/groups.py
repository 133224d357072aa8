"""Who shares a group's spending, and who owes whom for it. Loans between people count as they are."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import case, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from locales.folding import fold
from storage.money import Money
from storage.schema.books import accounts, actions, books, entries, partners
from storage.schema.people import users
from storage.schema.talk import threads

FOUNDERS = 2  # a bill cannot be shared by fewer, so they share the book from its start

Person = int | str
"""A member by their user id, or an outsider by name."""


@dataclass(frozen=True, slots=True)
class Payment:
    debtor: Person
    creditor: Person
    amount: Money


def same_person(said: str, name: str) -> bool:
    """Not by stems, which would make one person of أمير and أميرة."""
    return set(fold(said).split()) <= set(fold(name).split())


async def member_names(connection: AsyncConnection, book_id: int) -> dict[int, str]:
    """Those who have written in it, by user id. Namesakes are numbered."""
    query = select(users.c.id, users.c.name).join(threads).where(threads.c.book_id == book_id).order_by(threads.c.id)
    seen: Counter[str] = Counter()
    names = {}
    for user_id, name in await connection.execute(query):
        seen[name] += 1
        names[user_id] = name if seen[name] == 1 else f"{name} {seen[name]}"
    return names


async def read_partners(connection: AsyncConnection, book_id: int) -> dict[int, int]:
    """Those who share its spending, by user id, each with the id of the last entry that they do not share."""
    query = select(partners.c.user_id, partners.c.after_id).where(partners.c.book_id == book_id)
    return {row.user_id: row.after_id for row in await connection.execute(query.order_by(partners.c.id))}


async def add_partner(connection: AsyncConnection, book_id: int, user_id: int, since: datetime | None) -> None:
    """They share what is entered from then on, or everything."""
    earlier = select(func.max(entries.c.id)).join(actions).where(entries.c.book_id == book_id)
    after_id = await connection.scalar(earlier.where(actions.c.at < since)) if since else 0
    await connection.execute(insert(partners), {"book_id": book_id, "user_id": user_id, "after_id": after_id or 0})


async def tie_debts_to(connection: AsyncConnection, book_id: int, user_id: int) -> None:
    """Before a member's name is erased, the debts that go by it become theirs for good."""
    theirs = [debt for debt, person in (await _debtors(connection, book_id)).items() if person == user_id]
    await connection.execute(update(accounts).where(accounts.c.id.in_(theirs)).values(member_id=user_id))


def member_called(name: str, members: Iterable[tuple[int, str]]) -> Person:
    return next((user_id for user_id, full_name in members if same_person(name, full_name)), name)


async def is_one_purse(connection: AsyncConnection, book_id: int) -> bool:
    return bool(await connection.scalar(select(books.c.one_purse).where(books.c.id == book_id)))


async def settlement(connection: AsyncConnection, book_id: int) -> list[Payment]:
    """Few payments that leave everyone even."""
    credits: dict[str, Counter[Person]] = defaultdict(Counter)
    in_book = entries.c.book_id == book_id, entries.c.live
    payer = entries.c.currency, entries.c.user_id
    spent = func.sum(case((entries.c.kind == "refund", -entries.c.amount), else_=entries.c.amount))
    spending = select(*payer, spent).where(*in_book, entries.c.kind.in_(("expense", "refund"))).group_by(*payer)
    joined = {} if await is_one_purse(connection, book_id) else await read_partners(connection, book_id)
    for after_id, last_id, sharing in _stretches(joined):
        query = spending.where(entries.c.id > after_id, *([entries.c.id <= last_id] if last_id else []))
        for currency, user_id, minor in await connection.execute(query.order_by(*payer)):
            for partner in sharing:
                _owes(credits[currency], partner, user_id, int(minor) // len(sharing))
    debtors, groups = await _debtors(connection, book_id), (*payer, entries.c.source_id, entries.c.target_id)
    loans = select(*groups, func.sum(entries.c.amount)).where(*in_book, entries.c.kind == "loan").group_by(*groups)
    for currency, user_id, source_id, target_id, minor in await connection.execute(loans.order_by(*groups)):
        for account_id, sign in ((source_id, -1), (target_id, 1)):
            if account_id in debtors:
                _owes(credits[currency], debtors[account_id], user_id, sign * int(minor))
    return [payment for currency, credit in credits.items() for payment in _payments(credit, currency)]


async def _debtors(connection: AsyncConnection, book_id: int) -> dict[int, Person]:
    """Whom each debt account stands for. A bystander who has the same name as an outsider does not take it over."""
    names = await member_names(connection, book_id)
    sharing = [(user_id, names[user_id]) for user_id in await read_partners(connection, book_id) if user_id in names]
    debts = select(*accounts.c["id", "name", "member_id"]).where(
        accounts.c.book_id == book_id, accounts.c.type == "debt"
    )
    return {row.id: row.member_id or member_called(row.name, sharing) for row in await connection.execute(debts)}


def _stretches(joined: dict[int, int]) -> Iterator[tuple[int, int | None, Sequence[int]]]:
    """The ranges of entry ids in which the same people share."""
    starts = sorted(set(joined.values()))
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        yield start, end, [user_id for user_id, after_id in joined.items() if after_id <= start]


def _owes(credit: Counter[Person], debtor: Person, creditor: Person, minor: int) -> None:
    credit[debtor] -= minor
    credit[creditor] += minor


def _payments(credit: Counter[Person], currency: str) -> Iterator[Payment]:
    """The one furthest behind pays the one furthest ahead."""
    while any(credit.values()):
        (creditor, ahead), *_, (debtor, behind) = credit.most_common()
        paid = min(ahead, -behind)
        _owes(credit, creditor, debtor, paid)
        yield Payment(debtor, creditor, Money(paid, currency))
