"""Which of a book's entries. Every question, list, chart, budget and change in bulk is given a `Filter`."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import BindParameter, ColumnElement, and_, bindparam, exists, false, func, or_, select

from storage.books.categories import filed_under
from storage.books.rows import wording as stored_words
from storage.calendar import Period
from storage.money import Money
from storage.records import EntryKind, PartRole
from storage.schema.base import Id
from storage.schema.books import accounts, entries

BOOK = "filtered_book"
SPENDING: tuple[EntryKind, ...] = ("expense", "refund")
# The entries that a user speaks of. Opening balances and corrections of a balance are Daftar's own bookkeeping.
SPOKEN_OF: tuple[EntryKind, ...] = ("expense", "income", "refund", "transfer", "exchange", "loan", "sent")

# A note has a wording if it has each of its words, under any of the stems that are given for that word.
Wording = tuple[frozenset[str], ...]


@dataclass(frozen=True, slots=True)
class Subject:
    """What an entry is about: any one of these."""

    categories: Collection[str] = ()
    words: Collection[Wording] = ()
    accounts: Collection[int] = ()  # a person's debts are accounts too
    members: Collection[int] = ()  # of a shared book, who saved it
    tags: Collection[str] = ()

    def __post_init__(self) -> None:
        _freeze(self)

    def __or__(self, other: "Subject") -> "Subject":
        return Subject(*((*getattr(self, name), *getattr(other, name)) for name in self.__slots__))


@dataclass(frozen=True, slots=True)
class Filter:
    """The live entries that fit all that is set."""

    book_id: int
    kinds: Collection[EntryKind] | None = None
    period: Period | None = None
    about: Sequence[Subject] = ()  # each of them
    apart_from: Subject | None = None
    given: bool | None = None  # whether a loan went to the other person
    currency: str | None = None
    amounts: Collection[Money] | None = None  # its own, or its whole split bill's
    above: Money | None = None
    below: Money | None = None
    not_roles: Collection[PartRole] = ()  # parts of a transaction to leave out
    fingerprint: str | None = None
    action_id: int | None = None
    ids: Collection[int] | None = None
    not_ids: Collection[int] = ()
    since_id: int | None = None
    savers: Collection[int] | None = None  # users
    not_kinds: Collection[EntryKind] = ()
    payee: str | None = None  # or the note of an entry that has none, as a report by payee groups them
    before: tuple[date, int] | None = None  # a day and an id, after which a list of the newest goes on

    def __post_init__(self) -> None:
        _freeze(self)

    def condition(self) -> ColumnElement[bool]:
        """Its book is the parameter `BOOK`, so one statement can serve every book."""
        book_id = bindparam(BOOK, self.book_id, Id)
        # + 0, or SQLite would go through the whole book for the few that another index finds.
        book = entries.c.book_id if self.ids is None and self.action_id is None else entries.c.book_id + 0
        return and_(
            book == book_id, entries.c.live, *self._by_identity(), *self._by_amount(), *self._by_content(book_id)
        )

    def _by_content(self, book_id: BindParameter[int]) -> Iterator[ColumnElement[bool]]:
        yield from (_is_about(subject, book_id) for subject in self.about)
        if self.apart_from:
            yield ~func.coalesce(_is_about(self.apart_from, book_id), false())
        if self.kinds is not None:
            yield entries.c.kind.in_(self.kinds)
        if self.not_kinds:
            yield entries.c.kind.not_in(self.not_kinds)
        if self.payee is not None:
            named = stored_words("", self.payee)
            as_a_note = entries.c.payee_key.is_(None) & (entries.c.stems == named["stems"])
            yield (entries.c.payee_key == named["payee_key"]) | as_a_note
        if self.period:
            yield entries.c.date.between(self.period.start, self.period.end)
        if self.given is not None:
            to_a_person = exists().where(accounts.c.id == entries.c.target_id, accounts.c.type == "debt")
            yield to_a_person if self.given else ~to_a_person

    def _by_amount(self) -> Iterator[ColumnElement[bool]]:
        if self.currency:
            yield entries.c.currency == self.currency
        if self.amounts is not None:
            yield or_(false(), *(_in_currency(one) & _comes_to(one.minor) for one in self.amounts))
        if self.above is not None:
            yield _in_currency(self.above) & (entries.c.amount > self.above.minor)
        if self.below is not None:
            yield _in_currency(self.below) & (entries.c.amount < self.below.minor)

    def _by_identity(self) -> Iterator[ColumnElement[bool]]:
        if self.ids is not None:
            yield entries.c.id.in_(self.ids)
        if self.not_roles:
            yield entries.c.role.is_(None) | entries.c.role.not_in(self.not_roles)
        if self.fingerprint:
            yield entries.c.fingerprint == self.fingerprint
        if self.action_id is not None:
            yield entries.c.action_id == self.action_id
        if self.not_ids:
            yield entries.c.id.not_in(self.not_ids)
        if self.since_id:
            yield entries.c.id >= self.since_id
        if self.before:
            day, entry_id = self.before
            yield (entries.c.date <= day) & ((entries.c.date < day) | (entries.c.id < entry_id))
        if self.savers is not None:
            yield entries.c.user_id.in_(self.savers)


def _freeze(value: Subject | Filter) -> None:
    """Its lists become tuples, so that it can be a key."""
    for name in value.__slots__:
        if isinstance(items := getattr(value, name), list | set):
            object.__setattr__(value, name, tuple(items))


def _in_currency(money: Money) -> ColumnElement[bool]:
    return entries.c.currency == money.currency


def _comes_to(minor: int) -> ColumnElement[bool]:
    share, main = entries.alias(), entries.alias()
    bills = select(main.c.id).join_from(share, main, main.c.id == share.c.part_of)
    bills = bills.where(share.c.part_of.is_not(None), share.c.role == "share", share.c.live)
    bills = bills.group_by(main.c.id, main.c.amount).having(func.sum(share.c.amount) + main.c.amount == minor)
    return (entries.c.amount == minor) | (entries.c.bill == minor) | entries.c.id.in_(bills)


def _is_about(subject: Subject, book_id: BindParameter[int]) -> ColumnElement[bool]:
    among = (
        (entries.c.source_id, subject.accounts),
        (entries.c.target_id, subject.accounts),
        (entries.c.user_id, subject.members),
    )
    filed = [filed_under(entries, book_id, subject.categories)] if subject.categories else []
    tagged = [entries.c.tags.contains(f" {tag} ", autoescape=True) for tag in subject.tags]
    return or_(
        false(), *filed, *tagged, *(column.in_(values) for column, values in among if values), *map(_has, subject.words)
    )


def _has(wording: Wording) -> ColumnElement[bool]:
    words = [or_(false(), *(entries.c.stems.like(f"% {stem} %") for stem in sorted(stems))) for stems in wording]
    return and_(*words) if words else false()
