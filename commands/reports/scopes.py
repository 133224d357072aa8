"""What a question counts: as a filter, and in words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import Literal

from ai.intents.questions import Query, Selection
from ai.wording import category_of, names_a_category, wording
from commands.books.lookup import exact, fitting
from commands.books.subjects import about_person, accounts_meant, category_called, in_notes, narrowed, tag_called
from commands.turn import Turn
from commands.turn.voice import shortened
from storage.books.filters import SPENDING, SPOKEN_OF, Filter, Subject
from storage.books.tags import as_tags
from storage.calendar import Period
from storage.records import EntryKind

Side = Literal["expense", "income", "refund", "transfer", "loan", "gave", "got", "all"]

_ECHOED = 40
_KINDS: dict[Side, tuple[EntryKind, ...]] = {
    "expense": SPENDING,
    "income": ("income",),
    "refund": ("refund",),
    "transfer": ("transfer",),
    "loan": ("loan",),
    "gave": ("loan",),
    "got": ("loan",),
    "all": SPOKEN_OF,
}


@dataclass(frozen=True)
class Topic:
    name: str
    subject: Subject
    remark: str = ""  # why it is not just what was asked for


@dataclass(frozen=True)
class Scope:
    turn: Turn
    sides: Sequence[Side]
    base: Filter  # all but the sides and the topics
    topics: Sequence[Topic]
    accounts: Sequence[str]
    conditions: Sequence[str]  # in words

    @property
    def side(self) -> Side:
        return self.sides[0] if len(self.sides) == 1 else "all"

    @property
    def filter(self) -> Filter:
        kinds = [kind for side in self.sides for kind in _KINDS[side]]
        where = replace(self.base, kinds=kinds, given={"gave": True, "got": False}.get(self.side))
        if self.side == "all":  # a split bill is one row
            where = replace(where, not_roles=["share", "settlement"])
        return narrowed(where, _any_of(self.topics)) if self.topics else where

    def during(self, period: Period | None) -> "Scope":
        return replace(self, base=replace(self.base, period=period))

    def of(self, *sides: Side) -> "Scope":
        return replace(self, sides=sides)

    def say(self, key: str, *, timeless: bool = False, **values: object) -> str:
        """The message's `scope` reads as " on Food from Bank this month"."""
        say, period = self.turn.say, self.base.period
        way = {"expense": "out", "income": "in", "refund": "in"}.get(self.side, "any")
        parts = [say(f"scope.{way}.topics", names=[topic.name for topic in self.topics])] if self.topics else []
        parts += [say(f"scope.{way}.accounts", names=self.accounts)] if self.accounts else []
        parts += [*self.conditions, *([say.period(period)] if period else [] if timeless else [say("scope.ever")])]
        return say(key, scope="".join(f" {part}" for part in parts), **values)

    @property
    def nothing(self) -> str:
        return self.say(f"query.none.{self.side}", timeless=True)


async def scope_of(where: Selection, query: Query, turn: Turn) -> Scope:
    say, currency = turn.say, where.currency or turn.context.book.currency
    topics = await _topics((*where.categories, *where.words), turn, or_category=True)
    left_out = await _topics((*where.not_categories, *where.not_words), turn, or_category=False)
    left_out += [*(_account(ref, turn) for ref in where.not_accounts), *map(_tag, where.not_tags)]
    accounts = [_account(ref, turn) for ref in where.accounts]
    people = [Topic(say.write(shortened(name, _ECHOED)), about_person(name, turn)) for name in where.people]
    tags = [_tag(await tag_called(text, turn) or text) for text in where.tags]
    is_of_a_tag = any(topic.subject.tags for topic in (*tags, *topics))  # a trip does not end with the month
    base = Filter(
        turn.book_id,
        period=where.period
        or (None if where.ever or is_of_a_tag or _spans_all_time(query) else turn.context.calendar.month()),
        about=[_any_of(group) for group in (accounts, people, tags) if group],
        apart_from=_any_of(left_out) if left_out else None,
        currency=where.currency,
        above=exact(where.above, currency) if where.above else None,
        below=exact(where.below, currency) if where.below else None,
    )
    named = {"people": people, "tags": tags, "apart_from": left_out}
    conditions = [say(f"scope.{key}", names=[one.name for one in group]) for key, group in named.items() if group]
    bounds = {"above": base.above, "below": base.below}
    conditions += [say(f"scope.{key}", amount=amount) for key, amount in bounds.items() if amount]
    conditions += [say("scope.currency", code=currency)] if where.currency and not any(bounds.values()) else []
    return Scope(turn, _sides(where, query, topics), base, topics, [one.name for one in accounts], conditions)


def _spans_all_time(query: Query) -> bool:
    """With no period, the others are of this month."""
    is_plain_list = query.measure == "list" and not query.by
    return is_plain_list or query.measure in ("first", "last") or query.by == "month" or query.per in ("week", "month")


def _sides(where: Selection, query: Query, topics: Sequence[Topic]) -> list[Side]:
    if query.measure == "net":
        return ["income", "expense"]
    if where.kinds:
        return [kind for kind in dict.fromkeys(where.kinds) if kind != "refund" or "expense" not in where.kinds]
    if query.measure == "list" and not query.by:
        return ["all"]
    categories = [next(iter(topic.subject.categories), None) for topic in topics]
    return ["income" if topics and all(one and not fitting(one, "expense") for one in categories) else "expense"]


async def _topics(names: Sequence[str], turn: Turn, *, or_category: bool) -> list[Topic]:
    topics = [await _topic(name, turn, or_category=or_category) for name in names]
    return list({topic.name: topic for topic in topics}.values())


async def _topic(text: str, turn: Turn, *, or_category: bool) -> Topic:
    """A category by its name, or else a thing or a shop. One that no note has may stand for its category."""
    quoted = turn.say("scope.words", words=shortened(text, _ECHOED))
    if category := category_called(text, turn):
        return Topic(turn.say.category(category), Subject(categories=[category]))
    if tag := await tag_called(text, turn):
        return _tag(tag)
    if subject := await in_notes(text, Filter(turn.book_id), turn):
        return Topic(quoted, subject)
    is_a_name = names_a_category(text)
    if (is_a_name or or_category) and (category := category_of(text, turn.context.terms)):
        remark = "" if is_a_name else turn.say("query.no_note", words=quoted)
        return Topic(turn.say.category(category), Subject(categories=[category]), remark)
    return Topic(quoted, Subject(words=[wording(text)]))


def _account(ref: str, turn: Turn) -> Topic:
    accounts = accounts_meant(ref, turn)
    return Topic(turn.say.write(accounts), Subject(accounts=[account.id for account in accounts]))


def _tag(text: str) -> Topic:
    tag = "".join(as_tags([text]))
    return Topic(f"#{shortened(tag, _ECHOED)}", Subject(tags=[tag]))


def _any_of(topics: Sequence[Topic]) -> Subject:
    return reduce(or_, (topic.subject for topic in topics))
