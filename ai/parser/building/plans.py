"""Budgets, recurring entries, reminders, the gam'iya, goals, shortcuts and digests."""

from datetime import date
from decimal import Decimal

from dateutil.relativedelta import relativedelta

from ai.intents import Intent, plans
from ai.intents.entries import RecordEntry
from ai.intents.questions import Query, Selection
from ai.parser.building.clause import Built, Clause, UnreadableError, builds, given
from ai.parser.building.days import coming, day_of, day_of_month, deadline, period_of, periods
from ai.parser.building.entries import told_again
from ai.parser.building.mentions import category_meant, listed_name, paying_account
from ai.parser.building.notes import category_of, entry_in_mind, note_of, tags_of
from ai.parser.building.phrase import Phrase
from ai.parser.building.sums import currency, figure, moved, total, whole_number
from locales import LANGUAGES
from locales.catalog import template
from storage.plans.recurrence import BY_DAY_OF_MONTH, Every, Recurrence

_IN_A_MONTH = {"per_day": Decimal(30), "per_week": Decimal(30) / 7, "per_year": Decimal(1) / 12}
_RHYTHMS: dict[str, Every] = {
    "daily": "day",
    "weekly": "week",
    "fortnightly": "fortnight",
    "two_monthly": "two_months",
    "quarterly": "quarter",
    "half_yearly": "half_year",
    "yearly": "year",
}
_DIGESTS: dict[str, plans.Rhythm] = {"weekly": "week", "monthly": "month", "off": "never"}


@builds("budget")
def budget(clause: Clause) -> Built:
    if (amount := figure(clause.phrase("amount"))) == 0:
        return remove_budget(clause)
    if amount and (per := clause.trait(*_IN_A_MONTH)):
        amount = Decimal(round(amount * _IN_A_MONTH[per]))
    change = Decimal((figure(clause.phrase("extra")) or 0) - (figure(clause.phrase("off")) or 0))
    if clause.phrase("extra").follows("do.lower", within=len(clause.whole.words)):
        change = -abs(change)
    category = _budgeted(clause.phrase("what"))
    if not clause.marks("what") and (change or clause.has("that")):
        category = _budget_in_mind(clause)
    return plans.SetBudget(
        category=category,
        tag=next(iter(tags_of(clause)), None),
        amount=amount,
        change=None if amount else change or None,
        currency=currency(clause),
    )


def _budget_in_mind(clause: Clause) -> str | None:
    spoken_of = (clause.last, clause.context.dialogue.query)
    return next((one.category for one in spoken_of if isinstance(one, plans.SetBudget | plans.ShowBudgets)), None)


def _budgeted(phrase: Phrase) -> str | None:
    is_overall = all(
        word.has("noun.spending", "mod.overall", "metric.total", "ref.all", "link", "every") for word in phrase.words
    )
    return None if is_overall else category_meant(phrase)


@builds("budget_move")
def move_budget(clause: Clause) -> list[Intent]:
    amount, source, target = total(clause), _budgeted(clause.phrase("what")), _budgeted(clause.phrase("to"))
    if not (amount and source and target):
        raise UnreadableError
    return [plans.SetBudget(category=source, change=-amount), plans.SetBudget(category=target, change=amount)]


@builds("budget_remove")
def remove_budget(clause: Clause) -> Built:
    named = list(map(_budgeted, clause.items("what")))
    return [plans.RemoveBudget(category=one) for one in named or [_budget_in_mind(clause)]]


@builds("budgets")
def show_budgets(clause: Clause) -> Built:
    return [plans.ShowBudgets(category=_budgeted(item)) for item in clause.items("what")] or plans.ShowBudgets()


@builds("afford")
def afford(clause: Clause) -> Intent:
    """With no price, it is of what the last message had in mind."""
    unsaved, amount = clause.context.dialogue.unsaved, total(clause)
    if amount is None and unsaved and unsaved.draft and unsaved.draft.amount:
        return plans.WeighPurchase(**unsaved.draft.model_dump(include={"amount", "currency", "category"}))
    if amount is None:
        return plans.ShowBudgets()
    return plans.WeighPurchase(amount=amount, currency=currency(clause), category=category_of(clause))


@builds("payday")
def payday(clause: Clause) -> plans.SetPayday:
    return plans.SetPayday(day=day_of_month(clause.phrase("due")))


@builds("recurring")
def recurring(clause: Clause) -> plans.AddRecurring:
    plan = _repeating(clause)
    if not clause.has("that"):
        return plan
    entry = clause.last if clause.built else told_again(entry_in_mind(clause.phrase("note"), clause), clause)
    if not isinstance(entry, RecordEntry) or entry.kind not in ("expense", "income"):
        raise UnreadableError
    paid = entry.model_dump(include={"kind", "amount", "currency", "category", "account", "note"})
    said = given(**plan.model_dump(exclude_defaults=True))
    if not (plan.day or plan.starts):  # It comes round again a whole step after that payment.
        paid_on = entry.date or clause.context.calendar.today
        said["starts"] = Recurrence(plan.every, paid_on, paid_on.day).after(paid_on)
    return plans.AddRecurring(**paid | said)


def _repeating(clause: Clause) -> plans.AddRecurring:
    every, name = _RHYTHMS.get(clause.trait(*_RHYTHMS) or "", "month"), _own_name(clause, "note", "own_recurring")
    is_income = clause.has("income") or any(
        term.phrase == name and term.value == "income" for term in clause.context.terms
    )
    is_by_day = every in BY_DAY_OF_MONTH and not clause.phrase("due").has("month")
    return plans.AddRecurring(
        kind="income" if is_income else "expense",
        amount=total(clause),
        currency=currency(clause),
        category=category_of(clause, income=is_income),
        account=paying_account(clause),
        note=name or "",
        every=every,
        day=day_of_month(clause.phrase("due")) if is_by_day else None,
        starts=_start(clause.phrase("day") if is_by_day else clause.phrase("day", "due"), every),
        times=whole_number(clause.phrase("times")),
        until=deadline(clause.phrase("until")),
    )


def _start(phrase: Phrase, every: Every) -> date | None:
    """In March, "starting in February" is last month, not eleven months on."""
    today = phrase.context.calendar.today
    if (weekday := phrase.listed("weekday")) and not phrase.digits:
        return today + relativedelta(weekday=int(weekday))
    if (period := coming(phrase)) is None:
        return None
    last_year = period.start - relativedelta(years=1)
    return last_year if every == "month" and today - relativedelta(months=3) < last_year < today else period.start


def _own_name(clause: Clause, role: str, tag: str) -> str | None:
    """As the book has it, unless the words say more."""
    phrase = clause.phrase(role).core
    is_known = all(word.has(tag, "noun", "link") for word in phrase.words)
    return (phrase.listed(tag) if is_known else None) or (phrase.span.name or "").removesuffix("'s") or None


@builds("recurrings")
def list_recurring(clause: Clause) -> plans.ListRecurring:
    return plans.ListRecurring(name=_own_name(clause, "note", "own_recurring"))


@builds("recurring_stop")
def stop_recurring(clause: Clause) -> plans.StopRecurring:
    return plans.StopRecurring(name=listed_name(clause, "recurring") or _own_name(clause, "note", "own_recurring"))


@builds("remind")
def remind(clause: Clause) -> plans.AddReminder:
    if (day := coming(clause.phrase("day"))) is None:
        raise UnreadableError("no_day")
    return plans.AddReminder(text=clause.phrase("text").span.name, date=day.start)


@builds("gamiya")
def join_gamiya(clause: Clause) -> plans.JoinGamiya:
    months, place = whole_number(clause.phrase("times")), clause.phrase("turn")
    in_months = periods(place) if place.has("month", "time_unit.months") or _numbers_a_month(place) else []
    turn = None if in_months else whole_number(place)
    is_weekly, start = clause.has("weekly"), clause.phrase("day")
    return plans.JoinGamiya(
        name=_own_name(clause, "name", "own_recurring"),
        amount=total(clause),
        currency=currency(clause),
        months=months,
        turn=months if turn == -1 else turn,
        turn_month=in_months[0].start.month if in_months else None,
        day=None if is_weekly else day_of_month(clause.phrase("due")),
        starts=_start(clause.phrase("due") or start, "week") if is_weekly else _start(start, "month"),
        weekly=is_weekly or None,
        half=clause.has("half") or None,
    )


def _numbers_a_month(place: Phrase) -> bool:
    """As in "هقبض في شهر 7", where the reader of periods took the word before it too."""
    return any(span.start < place.tokens[0] for span in place.within(place.marked.periods)) and bool(place.digits)


def _circle(clause: Clause) -> str | None:
    """An only gam'iya that was given no name is meant whatever the user calls it now."""
    circles = [term.phrase for term in clause.context.terms if (term.kind, term.value) == ("recurring", "gamiya")]
    is_unnamed = len(circles) == 1 and circles[0] in (template(language, "gamiya.name") for language in LANGUAGES)
    return circles[0] if is_unnamed else _own_name(clause, "name", "own_recurring")


@builds("gamiya_pay", "gamiya_collect")
def pay_or_collect(clause: Clause) -> Intent:
    said = given(
        name=_circle(clause),
        amount=total(clause),
        currency=currency(clause),
        date=day_of(clause),
        account=paying_account(clause),
    )
    return plans.BookRecurring(**said, circle=True) if clause.act == "gamiya_pay" else plans.CollectGamiya(**said)


@builds("gamiyas")
def show_gamiyas(clause: Clause) -> plans.ShowGamiyas:
    return plans.ShowGamiyas(name=_circle(clause))


@builds("goal")
def goal(clause: Clause) -> plans.SetGoal:
    name, by = _own_name(clause, "name", "own_goal"), deadline(clause.phrase("until"))
    return plans.SetGoal(name=name, amount=total(clause), currency=currency(clause), by=by)


@builds("goal_add")
def add_to_goal(clause: Clause) -> plans.AddToGoal:
    name = _own_name(clause, "name", "own_goal")
    return plans.AddToGoal(name=name, amount=moved(clause), currency=currency(clause), take_back=clause.has("back"))


@builds("goals")
def show_goals(clause: Clause) -> plans.ShowGoals:
    return plans.ShowGoals(name=_own_name(clause, "name", "own_goal"))


@builds("goal_remove")
def remove_goal(clause: Clause) -> plans.RemoveGoal:
    return plans.RemoveGoal(name=listed_name(clause, "goals") or _own_name(clause, "name", "own_goal"))


@builds("shortcut")
def save_shortcut(clause: Clause) -> plans.SaveShortcut:
    return plans.SaveShortcut(
        name=clause.phrase("name").span.text or None,
        amount=total(clause),
        currency=currency(clause),
        category=category_of(clause),
        note=note_of(clause),
    )


@builds("shortcut_use")
def use_shortcut(clause: Clause) -> plans.UseShortcut:
    name = clause.whole.listed("own_shortcut") or clause.phrase("name").span.text or None
    return plans.UseShortcut(name=name, amount=total(clause), currency=currency(clause), date=day_of(clause))


@builds("shortcut_remove")
def remove_shortcut(clause: Clause) -> plans.RemoveShortcut:
    return plans.RemoveShortcut(name=clause.whole.listed("own_shortcut") or clause.phrase("name").span.text or None)


@builds("digest")
def digest(clause: Clause) -> plans.SetDigest:
    return plans.SetDigest(every=_DIGESTS.get(clause.trait(*_DIGESTS) or ""))


@builds("summary")
def summary(clause: Clause) -> Intent:
    """A digest is of this or last week or month. Any other period gets its spending by category."""
    calendar = clause.context.calendar
    period = period_of(clause.phrase("day")) or calendar.month()
    for back in (0, 1):
        if period in (calendar.week(back), calendar.month(back)):
            return plans.ShowDigest(of="week" if period == calendar.week(back) else "month", so_far=not back)
    return Query(where=Selection(period=period), by="category")
