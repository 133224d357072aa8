"""Reports with a picture. The caption holds the figures, for those who cannot see it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from babel.dates import format_date, format_interval

from ai.intents.questions import ShowChart
from commands.books.lookup import known_category
from commands.books.subjects import tag_called
from commands.plans.budgets import budget_lines, budget_name, spendable
from commands.plans.planning import within_reach
from commands.reports.pictures import Bar, Columns, Picture, Rows, Tone, draw
from commands.turn import Errand, Turn
from commands.turn.registry import Outcome, errand
from commands.turn.reply import Button, File, RefusalError, Reply
from commands.turn.voice import Voice
from storage.books.filters import SPENDING, Filter, Subject
from storage.books.queries import Query, Row, tabulate
from storage.books.tags import as_tags
from storage.calendar import Period
from storage.money import Money, totals
from storage.plans.budgets import Standing, read_budgets, standings

_MOST_ROWS, _MOST_BUDGETS = 9, 18
_USUAL_MONTHS, _MOST_MONTHS = 6, 12

Series = dict[Tone, list[Money]]  # a sum for each month
Report = tuple[Picture, list[str]]  # and the lines of its caption


@errand
async def show_chart(intent: ShowChart, errand: Errand) -> Outcome:
    chart = "trend" if intent.category and intent.chart == "categories" else intent.chart
    report = {"categories": _categories, "trend": _trend, "budgets": _budgets}[chart]
    async with errand.database.read() as connection:
        picture, caption = await report(intent, errand.turn(connection, ""))
    errand.context.dialogue.last = intent  # for "and the budgets?"
    others = [
        Button(
            label=errand.say(f"button.chart.{other}"),
            intent=ShowChart(chart=other, period=intent.period, tag=intent.tag),
        )
        for other in ("categories", "trend", "budgets")
        if other != chart
    ]
    file = File(name=f"daftar-{chart}.png", kind="picture", content=await draw(picture))
    return Reply(text="\n".join(caption), file=file, buttons=others)


async def _categories(intent: ShowChart, turn: Turn) -> Report:
    say, about = turn.say, await _tagged(intent, turn)
    period = intent.period or await _span_of(about, turn)
    sums = await tabulate(turn.connection, Query(Filter(turn.book_id, SPENDING, period, about), by="category"))
    currency = _main_currency(sums, period, turn)
    parts = [(say.category(part.group), part.amount) for part in sums if part.amount.currency == currency]
    parts = [(name, amount) for name, amount in parts if amount]  # all of it may have been refunded
    total = _total([amount for _, amount in parts], currency)
    is_cut = len(parts) > _MOST_ROWS
    if is_cut:
        rest = [amount for _, amount in parts[_MOST_ROWS - 1 :]]
        parts[_MOST_ROWS - 1 :] = [(say("report.the_rest", count=len(rest)), _total(rest, currency))]
    caption = [say("report.spent", amount=total, period=period)]
    caption += [say("report.share", category=name, amount=amount) for name, amount in parts]
    title = " ".join([say("report.categories"), *(f"#{tag}" for subject in about for tag in subject.tags)])
    picture = _picture(title, total, period, _shares(parts, is_cut, say), say)
    return picture, [*caption, *_left_out(sums, currency, say)]


async def _trend(intent: ShowChart, turn: Turn) -> Report:
    say, category, months = turn.say, known_category(intent.category, turn), _months(intent.period, turn)
    span = Period(months[0].start, months[-1].end)
    about = [*([Subject([category])] if category else []), *await _tagged(intent, turn)]
    spent = await tabulate(turn.connection, Query(Filter(turn.book_id, SPENDING, span, about), by="day"))
    currency, first = _main_currency(spent, span, turn), min(day.group for day in spent)
    months = [month for month in months if month.end >= first]
    series: Series = {"spent": _by_month(spent, months, currency)}
    if not about and len(months) <= _USUAL_MONTHS:  # more leave no room for a second column
        income = await tabulate(turn.connection, Query(Filter(turn.book_id, ["income"], span), by="day"))
        if any(earned := _by_month(income, months, currency)):
            series["earned"] = earned
    title = say("report.trend_of", category=say.category(category)) if category else say("report.trend")
    total, drawn = _total(series["spent"], currency), Period(months[0].start, min(span.end, turn.today))
    picture = _picture(title, total, drawn, _columns(months, series, say), say)
    return picture, [f"📈 {title}", *_month_lines(months, series, say), *_left_out(spent, currency, say)]


async def _budgets(intent: ShowChart, turn: Turn) -> Report:
    say, budgets = turn.say, await read_budgets(turn.connection, turn.book_id)
    if not budgets:
        raise RefusalError("budget.none")
    month = _months(intent.period, turn)[-1]
    shown = await standings(turn.connection, turn.book_id, budgets, month)
    gone = Period(month.start, turn.today).days / month.days if turn.today in month else None
    left = spendable(shown)[0]
    title = say("report.budgets_over" if left.minor < 0 else "report.budgets_left")
    gauges = [_gauge(standing, say) for standing in shown[:_MOST_BUDGETS]]
    picture = _picture(title, abs(left), month, Rows(gauges, gone, say("report.today") if gone else ""), say)
    return picture, [say("budget.list", period=month), *budget_lines(shown, say)]


async def _tagged(intent: ShowChart, turn: Turn) -> list[Subject]:
    return [Subject(tags=as_tags([await tag_called(intent.tag, turn) or intent.tag]))] if intent.tag else []


async def _span_of(about: Sequence[Subject], turn: Turn) -> Period:
    """All the days of a tag, or else this month."""
    days = await tabulate(turn.connection, Query(Filter(turn.book_id, SPENDING, about=about), "day")) if about else []
    return (
        Period(min(day.group for day in days), max(day.group for day in days))
        if days
        else turn.context.calendar.month()
    )


def _picture(title: str, figure: Money, period: Period, body: Rows | Columns, say: Voice) -> Picture:
    """Its dates are in full, as a picture is kept and passed on."""
    dates = format_interval(period.start, period.end, "yMMMMd", locale=say.language)
    return Picture(title, say.write(figure), dates, body, right_to_left=say.language == "ar")


def _shares(parts: Sequence[tuple[str, Money]], ends_with_the_rest: bool, say: Voice) -> Rows:
    """A category with more refunds than spending has no share."""
    whole = sum(max(amount.minor, 0) for _, amount in parts) or 1
    bars = []
    for name, amount in parts:
        share = max(amount.minor, 0) / whole
        bars.append(Bar(share, say("report.figure", amount=amount.amount, percent=round(100 * share)), name=name))
    return Rows([*bars[:-1], replace(bars[-1], tone="faint")] if ends_with_the_rest else bars)


def _gauge(standing: Standing, say: Voice) -> Bar:
    spent, amount = standing.spent, standing.budget.amount
    tone: Tone = "over" if standing.left.minor <= 0 else "tight" if standing.is_tight else "fine"
    figure = say("report.of", spent=round(spent.amount), amount=amount)
    return Bar(spent.minor / amount.minor, figure, tone, budget_name(standing.budget, say))


def _columns(months: Sequence[Period], series: Series, say: Voice) -> Columns:
    """With a note of the unit that keeps their figures to three digits."""
    top = max(abs(money.amount) for sums in series.values() for money in sums) or 1
    power = min((len(str(int(top))) - 1) // 3, 3)

    def bar(money: Money, tone: Tone) -> Bar:
        scaled = money.amount / 1000**power
        figure = round(scaled, 1 if abs(scaled) < 100 else 0)
        return Bar(float(money.amount / top), say.write(figure) if money or tone == "spent" else "", tone)

    pattern = "LLL" if len(months) <= _USUAL_MONTHS else "M"
    groups = [
        (_month_name(month, pattern, say), [bar(sums[index], tone) for tone, sums in series.items()])
        for index, month in enumerate(months)
    ]
    legend = [(say(f"report.legend.{tone}"), tone) for tone in series] if len(series) > 1 else []
    return Columns(groups, legend, say(f"report.unit.{power}") if power else "")


def _month_lines(months: Sequence[Period], series: Series, say: Voice) -> list[str]:
    key = "report.month_both" if "earned" in series else "report.month"
    return [
        say(key, month=_month_name(month, "LLLL", say), **{tone: sums[index] for tone, sums in series.items()})
        for index, month in enumerate(months)
    ]


def _months(period: Period | None, turn: Turn) -> list[Period]:
    """The user's own months, oldest first: those of the period, or if it has only one, the few that lead up to it."""
    last = within_reach(min(period.end, turn.today) if period else None, turn) or turn.today
    months = [replace(turn.context.calendar, today=last).month(back) for back in reversed(range(_MOST_MONTHS))]
    if period and period.days > 31 and (within := [month for month in months if month.end >= period.start]):
        return within
    return months[-_USUAL_MONTHS:]


def _month_name(month: Period, pattern: str, say: Voice) -> str:
    """A month that starts on payday is named for the one that holds most of it."""
    return format_date(month.start + timedelta(month.days // 2), pattern, say.language)


def _by_month(days: Sequence[Row], months: Sequence[Period], currency: str) -> list[Money]:
    return [_total([day.amount for day in days if day.group in month], currency) for month in months]


def _total(amounts: Sequence[Money], currency: str) -> Money:
    return Money(sum(amount.minor for amount in amounts if amount.currency == currency), currency)


def _main_currency(sums: Sequence[Row], period: Period, turn: Turn) -> str:
    """A picture has one scale: the book's currency, or where nothing was spent in it, the one most used."""
    spent = [part for part in sums if part.amount.minor > 0]
    if not spent:
        raise RefusalError("report.nothing", period=period)
    own = turn.context.book.currency
    return max(spent, key=lambda part: (part.amount.currency == own, part.count)).amount.currency


def _left_out(sums: Sequence[Row], currency: str, say: Voice) -> list[str]:
    others = totals(part.amount for part in sums if part.amount.currency != currency)
    return [say("report.left_out", amounts=others)] if others else []
