"""Puts records into the user's words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal

from dateutil.relativedelta import relativedelta

from ai.account_names import shown_name
from locales import Language, formats
from locales.catalog import template
from locales.folding import fold
from storage.books.tags import tags_in
from storage.calendar import Calendar, Period
from storage.hijri import hijri_day
from storage.money import Money, karat_of
from storage.records import BUILT_IN_CATEGORIES, Account, Entry

_NOTE_SHOWN, _NOTE_LISTED = 200, 48


@dataclass(frozen=True)
class Voice:
    language: Language
    calendar: Calendar
    members: Mapping[int, str] = field(default_factory=dict)  # of a shared book

    def __call__(self, key: str, /, **values: object) -> str:
        """The catalog's message, with each value written by its type. `count` chooses the plural form."""
        count = values.get("count")
        text = template(self.language, key, count if isinstance(count, int) else None)
        written = {name: self.write(value) for name, value in values.items()}
        return formats.with_prefixes_joined(text, written).format_map(written)

    def write(self, value: object) -> str:
        match value:
            case Money() if karat := karat_of(value.currency):
                return self("gold.grams", grams=value.amount.normalize(), karat=karat)
            case Money():
                return formats.money(value.amount, value.currency, self.language)
            case Account():
                return self.write(self.name(value))
            case date():
                return self.day(value)
            case Period():
                return self.period(value)
            case int() | Decimal():
                return formats.number(value, self.language)
            case list() | tuple():
                return formats.series([self.write(item) for item in value], self.language)
        return formats.embedded(str(value), self.language)

    def name(self, account: Account) -> str:
        return shown_name(account, self.language)

    def category(self, category: str) -> str:
        return self(f"category.{category}") if category in BUILT_IN_CATEGORIES else self.write(category)

    def member(self, user_id: int | None) -> str:
        return self.members.get(user_id or 0) or self("group.former_member")

    def day(self, day: date) -> str:
        today = self.calendar.today
        near = {today: "day.today", today - timedelta(1): "day.yesterday", today + timedelta(1): "day.tomorrow"}
        return self(near[day]) if day in near else formats.day(day, self.language, with_year=day.year != today.year)

    def hijri(self, day: date) -> str:
        if (found := hijri_day(day)) is None:
            return self.day(day)
        return self("hijri.day", day=found.day, month=self(f"hijri.month.{found.month}"), year=str(found.year))

    def heading(self, day: date) -> str:
        name = self.day(day)
        return name[0].upper() + name[1:]

    def on(self, day: date | None) -> str:
        """As the time of a verb. Arabic needs a word before a date, but none before "tomorrow"."""
        if day is None:
            return ""
        return self.day(day) if abs((day - self.calendar.today).days) <= 1 else self("day.on", day=day)

    def period(self, period: Period) -> str:
        """As it stands in a sentence: "last week", "in February"."""
        for unit in ("day", "week", "month", "year"):
            for back, which in enumerate(("this", "last")):
                if period == getattr(self.calendar, unit)(back):
                    return self(f"period.{which}_{unit}")
        start, end = period.start, period.end
        if start == end:
            return self("period.day", day=start)
        if start.day == 1 and end == start + relativedelta(day=31):
            month = formats.month(start, self.language, with_year=start.year != self.calendar.today.year)
            return self("period.named", name=month)
        if (start, end) == (date(start.year, 1, 1), date(start.year, 12, 31)):
            return self("period.named", name=str(start.year))
        return self("period.range", start=start, end=end)

    def balance(self, account: Account) -> str:
        if account.type == "debt":
            side = "settled" if not account.balance else "owes" if account.balance.minor > 0 else "owed"
            return self(f"balance.{side}", person=account, amount=abs(account.balance))
        if account.type == "gold":
            return self("gold.held", held=account.balance)
        if account.type == "card" and account.balance.minor < 0:
            return self("balance.card", account=account, amount=-account.balance)
        return self("balance.line", account=account, amount=account.balance)

    def entry(self, entry: Entry, accounts: Mapping[int, Account], *, dated: bool = False) -> str:
        """On one line. Its day is left out when it is today, unless `dated`."""
        source, target = (accounts.get(side or 0) for side in (entry.source_id, entry.target_id))
        if entry.kind == "loan":
            return self.detailed(self._loan(entry.amount, source, target), entry, dated=dated)
        parts = [self(f"entry.{entry.kind}", amount=entry.amount, received=entry.received)]
        if source and target:
            parts.append(self("entry.route", source=source, target=target))
        elif entry.category is None and (account := source or target):
            parts.append(self("entry.out_of" if source else "entry.into", account=account))
        return self.detailed(" · ".join(parts), entry, dated=dated)

    def detailed(self, headline: str, entry: Entry, *, dated: bool = False) -> str:
        """With the entry's details after it. A note that only names the category is left out."""
        parts, category = [headline], entry.category and self.category(entry.category)
        if entry.foreign:
            parts.append(self("abroad.estimate" if entry.estimated else "abroad.price", amount=entry.foreign))
        if entry.note and fold(entry.note) != fold(category or ""):
            parts.append(self.write(shortened(entry.note, _NOTE_SHOWN)))
        if entry.payee and fold(entry.payee) not in fold(entry.note):
            parts.append(self.write(shortened(entry.payee, _NOTE_SHOWN)))
        if category:
            parts.append(category)
        if tags := [f"#{tag}" for tag in entry.tags if tag not in tags_in(entry.note)]:
            parts.append(self.write(shortened(" ".join(tags), _NOTE_SHOWN)))
        if self.members:
            parts.append(self.write(self.member(entry.user_id)))
        if dated or entry.date != self.calendar.today:
            parts.append(self.day(entry.date))
        return " · ".join(parts)

    def row(self, entry: Entry, accounts: Mapping[int, Account], *, dated: bool = False) -> str:
        """Short, for a list. Its words come first, so that its amount stands apart from the row's number."""
        sides = [accounts.get(side or 0) for side in (entry.source_id, entry.target_id)]
        what = self.gist(entry)
        match entry.kind:
            case "loan":
                sum_ = self._loan(entry.amount, *sides).partition(" · ")[0]
            case "transfer":
                sum_ = f"{self.write(entry.amount)} {self('entry.route', source=sides[0], target=sides[1])}"
            case _:
                sum_ = self(f"entry.{entry.kind}", amount=entry.amount, received=entry.received)
        category = self.category(entry.category) if entry.category and not dated else what
        parts = [what, sum_, *([category] if fold(category) != fold(what) else [])]
        parts += [self.write(self.member(entry.user_id))] if self.members else []
        parts += [self.day(entry.date).replace(" ", "\N{NO-BREAK SPACE}")] if dated else []
        return " · ".join(filter(None, parts))

    def gist(self, entry: Entry) -> str:
        """What it was for."""
        if words := entry.note or entry.payee:
            return self.write(shortened(words, _NOTE_LISTED))
        return self.category(entry.category) if entry.category else self(f"entry.kind.{entry.kind}")

    def _loan(self, amount: Money, source: Account | None, target: Account | None) -> str:
        """Its sides do not tell lending from repaying, so the words fit both."""
        if target and target.type == "debt":
            return self("entry.loan.gave" if source else "entry.loan.owed_by", amount=amount, person=target)
        return self("entry.loan.got" if target else "entry.loan.owed_to", amount=amount, person=source)


def numbered(lines: Sequence[str], first: int = 1) -> list[str]:
    return [f"{number}. {line}" for number, line in enumerate(lines, first)]


def shortened(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"
