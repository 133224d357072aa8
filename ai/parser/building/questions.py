"""Questions about the books, and follow-ups that change any part of the last one."""

from itertools import pairwise, permutations
from typing import Any

from ai.follow_ups import revised
from ai.intents import Intent
from ai.intents.accounts import ListAccounts, ShowAccount
from ai.intents.debts import ShowDebts
from ai.intents.plans import ShowBudgets
from ai.intents.questions import (
    RANKED,
    Convert,
    Explain,
    Forecast,
    Query,
    Selection,
    SetRate,
    ShowChart,
    ShowNetWorth,
    ShowYear,
)
from ai.intents.talk import More
from ai.parser.building.clause import Built, Clause, MisfitError, UnreadableError, builds, given
from ai.parser.building.days import deadline, exact_periods, period_of, preceding
from ai.parser.building.mentions import account_ref, category_meant, category_name, person_name
from ai.parser.building.notes import tags_of
from ai.parser.building.phrase import Phrase
from ai.parser.building.sums import figure, whole_number
from ai.parser.marking.words import Word
from ai.parser.readers.timespans import unit_back
from storage.calendar import Calendar, Period, spanning

_MEASURES = ("sum", "list", "count", "mean", *RANKED, "share", "net")
_GROUPS = {f"by_{by}": by for by in ("category", "account", "person", "tag", "day", "weekday", "week", "month")}
_GROUPS["by_shop"] = "payee"
_KINDS = {
    "spending": ("expense",),
    "income": ("income",),
    "transfers": ("transfer",),
    "refunds": ("refund",),
    "everything": ("expense", "income", "transfer", "refund", "loan"),
}
_VAGUE = ("noun.spending", "link", "ref", "noun.money")


@builds("ask")
def ask(clause: Clause) -> Built:
    last = next((one for one in (clause.last, clause.context.dialogue.query) if isinstance(one, Query)), Query())
    if clause.has("also") and (other := _of_another_question(clause)):
        return other
    base = last if clause.has("also") else Query()
    where = selection(clause, base.where)
    shape = _shape(clause, base)
    if where.kinds == _KINDS["everything" if shape.get("measure") == "list" else "spending"]:  # It goes without saying.
        where = where.model_copy(update={"kinds": ()})
    query = Query.model_validate({"where": where, **shape})
    days = _periods(clause, base.where)
    if query.limit and query.measure in ("sum", "count", "mean") and not query.by:
        raise UnreadableError  # It would be of them all.
    if base.against and clause.label.traits <= {"also", "compare"}:
        is_of_periods = base.against.period != base.where.period
        if not (days if is_of_periods else clause.marks("what", "account")):
            return query.model_copy(update={"against": selection(clause, base.against)})
    if clause.has("compare"):
        return _compared(query, base.where if clause.has("also") else None, _both_ends(days, clause), clause)
    if any(one.start in other and one.end in other for one, other in permutations(set(days), 2)):
        raise UnreadableError  # "this month up to yesterday" is not the two together.
    if all((later.start - earlier.end).days <= 1 for earlier, later in pairwise(sorted(days, key=lambda p: p.start))):
        return query
    return [query.model_copy(update={"where": where.model_copy(update={"period": period})}) for period in days]


def selection(clause: Clause, base: Selection) -> Selection:
    """`base` with what the clause says."""
    categories, words = _subjects(clause.items("what"))
    not_categories, not_words = _subjects(clause.items("except"))
    said = given(
        kinds=_KINDS.get(clause.trait(*_KINDS) or ""),
        categories=categories,
        words=words,
        tags=tags_of(clause),
        not_categories=not_categories,
        not_words=not_words,
        accounts=tuple(map(account_ref, clause.items("account"))),
        not_accounts=tuple(map(account_ref, clause.items("notaccount"))),
        currency=clause.phrase("currency").currency,
        above=figure(clause.phrase("above")),
        below=figure(clause.phrase("below")),
    )
    if days := _periods(clause, base):
        said |= {"period": spanning(days), "ever": False}
    elif clause.has("ever") or clause.whole.has("filter.ever"):
        said |= {"period": None, "ever": True}
    return revised(base, said, clause.label.traits)


def _subjects(items: list[Phrase]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Categories by their own names, and all else as words to look for."""
    telling = [item for item in items if any(_is_a_subject(word, item) for word in item.words)]
    categories = tuple(filter(None, map(category_name, telling)))
    return categories, tuple(name for item in telling if not category_name(item) and (name := item.name))


def _is_a_subject(word: Word, phrase: Phrase) -> bool:
    return word.has("category") or not word.has(*_VAGUE) or phrase.is_proper(word)


def _periods(clause: Clause, base: Selection) -> list[Period]:
    """ "The one before" is counted from the period said with it, or else from that of the last question."""
    phrase, calendar = _with_its_links(clause.phrase("day")), clause.context.calendar
    if not phrase or _is_every_such_day(phrase):
        return [span.value for span in phrase.within(clause.marked.periods) if span.value.days > 1]
    is_only_pointed_at = all(word.has("time_back.0", "ref.it", "link") for word in phrase.words)
    if base.period and phrase.has("time_back.0") and is_only_pointed_at and not phrase.has("time_unit", "days"):
        return [_current([base.period], clause)]  # "And this one?"
    *others, last = max(phrase.runs, clause.items("day"), key=len)
    if not _is_the_one_before(last):
        return exact_periods(phrase) or list(filter(None, [period_of(phrase)]))
    said = [period for other in others for period in exact_periods(other)]
    current = unit_back(calendar, last.listed("time_unit") or "months", 0)
    return [*said, preceding(calendar, said[-1] if said else base.period or current)]


def _with_its_links(phrase: Phrase) -> Phrase:
    """Without the "before" or the "through" that stands before them, words name other days."""
    leads = [run.places[0] - 1 for run in phrase.runs if run.follows("date_part.before")]
    links = [run.places[0] - 1 for run in phrase.runs[1:] if run.follows("date_part.until")]
    return phrase.of(sorted({*leads, *links, *phrase.places}))


def _is_the_one_before(phrase: Phrase) -> bool:
    is_dated = phrase.has("month", "weekday", "time_back", "two_units", "date_part.eid", "hijri_month")
    is_dated |= any(word.has("number") and not word.has("ref.it") for word in phrase.words)
    is_dated |= phrase.has("day") and not phrase.words[-1].has("ref.it")  # "the day before" alone is yesterday
    return phrase.has("ref.before_last", "earlier", "link.before") and not (is_dated or phrase.digits)


def _is_every_such_day(phrase: Phrase) -> bool:
    """ "On Mondays" and "ايام الجمعة" are no one day."""
    is_plural = phrase.has("date_part.every", "date_part.plural") or "days" in phrase.text.casefold()
    return is_plural and phrase.has("weekday") and not phrase.has("date_part.since", "number")


def _shape(clause: Clause, base: Query) -> dict[str, Any]:
    """What is worked out. A new measure or grouping leaves nothing of the old."""
    measure, by = clause.trait(*_MEASURES), _GROUPS.get(clause.trait(*_GROUPS) or "")
    by = by or ("weekday" if _is_every_such_day(clause.phrase("day")) else None)
    measure = measure or ("sum" if base.measure in RANKED and clause.whole.has("metric.total") else None)
    per = clause.trait("per_day", "per_week", "per_month")
    is_narrowed = base.by == "category" and clause.marks("what") and not by
    if clause.has("of_income"):
        measure = "share_of_income"
    is_asked_anew = measure or by or per or is_narrowed
    kept = {} if is_asked_anew else base.model_dump(include={"measure", "per", "by", "order", "limit"})
    if by and measure in ("largest", "smallest"):
        measure = None
    return kept | given(
        measure=measure or ("mean" if per else None),
        by=by,
        per=per and per.removeprefix("per_"),
        order="least" if clause.has("least") or (by and clause.has("smallest")) else None,
        limit=whole_number(clause.phrase("limit")),
        in_currency=clause.phrase("into").currency or base.in_currency,
    )


def _both_ends(days: list[Period], clause: Clause) -> list[Period]:
    """In a comparison, "from January to March" is those two months."""
    phrase = clause.phrase("day")
    dates = [span.value for span in phrase.within(clause.marked.dates) if span.value]
    if len(days) == 1 and len(dates) == 2:
        return [Period(day, day) for day in dates]
    is_of_months = len(days) == 1 and sum(word.has("month") for word in phrase.words) == 2
    return [Calendar(day).month() for day in (days[0].start, days[0].end)] if is_of_months else days


def _compared(query: Query, before: Selection | None, days: list[Period], clause: Clause) -> Query:
    """Two periods or two subjects. One that is not said is that of the last question, or else the usual."""
    where, calendar, subjects = query.where, clause.context.calendar, clause.items("what")
    subjects = subjects if len(subjects) > 1 else clause.phrase("what").runs
    accounts = clause.items("account") if len(clause.items("account")) > 1 else clause.phrase("account").runs
    if len(subjects) > 1 and len(days) < 2:
        first, second = (dict(zip(("categories", "words"), _subjects([one]), strict=True)) for one in subjects[:2])
        sides: tuple[Selection, ...] = where.model_copy(update=first), where.model_copy(update=second)
    elif len(accounts) > 1 and len(days) < 2:
        sides = tuple(where.model_copy(update={"accounts": (account_ref(one),)}) for one in accounts)
    elif before and (subjects or accounts) and not days:
        sides = before, where
    else:
        now = before.period if before and before.period else _current(days, clause)
        both = days if len(days) > 1 else [now, days[0] if days and days[0] != now else preceding(calendar, now)]
        sides = tuple(where.model_copy(update={"period": period}) for period in both)
    return query.model_copy(update={"where": sides[0], "against": sides[1]})


def _current(days: list[Period], clause: Clause) -> Period:
    """The day, week, month or year that is as long as the one named."""
    calendar = clause.context.calendar
    units = (calendar.day(), calendar.week(), calendar.month(), calendar.year())
    return min(units, key=lambda unit: abs(unit.days - days[0].days)) if days else calendar.month()


def _of_another_question(clause: Clause) -> Intent | None:
    """ "And transport?" after a budget or a chart asks for the like, and "and now?" for the same again."""
    if clause.label.traits != {"also"}:
        return None
    is_fresh = isinstance(clause.last, ShowBudgets | ShowDebts | ShowChart)
    match asked := clause.last if is_fresh else clause.context.dialogue.query:
        case ShowBudgets() if clause.marks("what") and not clause.marks("day"):
            return ShowBudgets(category=category_meant(clause.phrase("what")))
        case ShowDebts() if clause.phrase("what").has("who", "own_debt"):
            return ShowDebts(person=person_name(clause.phrase("what")))
        case ShowAccount() | ListAccounts() if clause.marks("account") and not clause.marks("day", "what"):
            return ShowAccount(account=account_ref(clause.phrase("account")))
        case ShowChart():
            return chart(clause)
    return None if any(clause.label.roles) else asked


@builds("more")
def more(clause: Clause) -> More:
    """A total has no next page."""
    if isinstance(last := clause.last, Query) and last.measure not in ("list", *RANKED) and not last.by:
        raise MisfitError
    return More()


@builds("chart")
def chart(clause: Clause) -> ShowChart:
    base = clause.last if clause.has("also") and isinstance(clause.last, ShowChart) else ShowChart()
    said = given(
        chart=clause.trait("trend", "budgets"),
        period=period_of(clause.phrase("day")),
        category=category_meant(clause.phrase("what")),
        tag=next(iter(tags_of(clause)), None),
    )
    return base.model_copy(update=said)


@builds("networth")
def net_worth(clause: Clause) -> ShowNetWorth:
    return ShowNetWorth(currency=clause.phrase("into").currency)


@builds("rate")
def rate(clause: Clause) -> SetRate:
    if (currency := clause.phrase("currency").currency) is None:
        raise UnreadableError
    in_currency = clause.phrase("rate", "into").currency
    return SetRate(currency=currency, rate=figure(clause.phrase("rate")), in_currency=in_currency)


@builds("convert")
def convert(clause: Clause) -> Convert:
    currency, wanted = clause.phrase("amount", "currency").currency, clause.phrase("into").currency
    if not currency and isinstance(clause.last, Convert):
        return clause.last.model_copy(update=given(amount=figure(clause.phrase("amount")), in_currency=wanted))
    if not (currency or wanted):
        raise UnreadableError
    currency = currency or clause.context.book.currency
    return Convert(amount=figure(clause.phrase("amount")), currency=currency, in_currency=wanted)


@builds("why")
def why(clause: Clause) -> Explain:
    return Explain.model_validate(
        given(
            what=clause.trait("plainer", "negative", "rise"),
            account=account_ref(clause.phrase("account")),
            where=selection(clause, Selection()) if clause.marks("what", "day") else None,
        )
    )


@builds("forecast")
def forecast(clause: Clause) -> Forecast:
    return Forecast(until=deadline(clause.phrase("day")))


@builds("year")
def year(clause: Clause) -> ShowYear:
    return ShowYear(period=period_of(clause.phrase("day")))
