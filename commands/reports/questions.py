"""Questions about entries: each is a selection and a measure."""

from dataclasses import dataclass, replace

from ai.dialogue import Listing
from ai.intents.questions import Query, ShowChart, ShowMonth
from ai.memory.search import read_times
from commands.books.lookup import SPOKEN_OF, account_choices, exact, find_account, find_category
from commands.turn import Errand, Turn
from commands.turn.registry import Outcome, command, errand, tool
from commands.turn.reply import Ask, Button, RefusalError, Reply
from commands.turn.voice import numbered, shortened
from storage.books.entries import SPENDING, Order, Selection, find_entries, sum_entries
from storage.calendar import Period
from storage.money import Money, totals
from storage.records import Entry, EntryKind

PAGE = 10
_ECHOED = 40
_KINDS: dict[str, tuple[EntryKind, ...]] = {
    "expense": SPENDING,
    "income": ("income",),
    "transfer": ("transfer",),
    "all": SPOKEN_OF,
}


@dataclass(frozen=True)
class Question:
    query: Query
    selection: Selection
    turn: Turn

    def during(self, period: Period | None) -> "Question":
        return replace(self, selection=replace(self.selection, period=period))

    def of_kind(self, kind: str) -> "Question":
        return Question(
            self.query.model_copy(update={"kind": kind}), replace(self.selection, kinds=_KINDS[kind]), self.turn
        )

    async def amounts(self) -> list[Money]:
        """The total in each currency."""
        return [total.amount for total in await sum_entries(self.turn.connection, self.selection)]

    def total(self, amounts: list[Money]) -> str:
        is_everyones = self.turn.say.members and self.query.kind == "expense"
        key = "query.total.shared" if is_everyones else f"query.total.{self.query.kind}"
        return self.say(key, amounts=amounts) if amounts else self.nothing

    def say(self, key: str, **values: object) -> str:
        """`scope` is the selection in words: " on Food from Bank this month"."""
        say, which, kind = self.turn.say, self.selection, "income" if self.query.kind == "income" else "expense"
        parts = []
        if which.words:
            parts.append(say(f"scope.{kind}.words", words=which.words))
        if which.category:
            parts.append(say(f"scope.{kind}.category", category=say.category(which.category)))
        if which.apart_from:
            parts.append(say("scope.apart_from", category=say.category(which.apart_from)))
        if which.above:
            parts.append(say("scope.above", amount=which.above))
        if which.account_id:
            parts.append(say(f"scope.{self.query.kind}.account", account=self.turn.ledger.accounts[which.account_id]))
        if which.period:
            parts.append(say.period(which.period))
        return say(key, scope="".join(f" {part}" for part in parts), **values)

    @property
    def nothing(self) -> str:
        return self.say(f"query.none.{self.query.kind}")


@tool
@command
async def query(intent: Query, turn: Turn) -> Outcome:
    account = find_account(intent.account, turn)
    if intent.account and not account:
        return Ask(intent, "account", turn.say("account.ask_which_instead"), account_choices(turn))
    turn.dialogue.query = intent.model_copy(update={"offset": 0, "answers": False})
    selection = Selection(
        turn.book_id,
        _KINDS[intent.kind],
        intent.period,
        account_id=account.id if account else None,
        apart_from=find_category(intent.apart_from, turn),
        above=exact(intent.above, turn.context.book.currency) if intent.above else None,
    )
    question = Question(intent, await _narrowed(selection, intent, turn), turn)
    if intent.measure == "list":
        return await _list(question)
    question = question.during(intent.period or (None if intent.ever else turn.context.calendar.month()))
    if intent.measure in ("biggest", "smallest"):
        return await _extremes(question)
    if intent.against:
        return Reply(text=await _comparison(question, intent.against))
    measures = {"total": _total, "count": _count, "average": _average, "breakdown": _breakdown}
    return Reply(text=await measures[intent.measure](question))


@errand
async def show_month(intent: ShowMonth, errand: Errand) -> Outcome:
    # With a word before it, "may" and "2" are months too.
    for words in (intent.when, *(errand.say(key, name=intent.when) for key in ("month.named", "month.numbered"))):
        if periods := read_times(words, errand.context):
            return ShowChart(period=periods[0]) if intent.drawn else Query(measure="breakdown", period=periods[0])
    raise RefusalError("month.unknown", name=shortened(intent.when, _ECHOED))


async def _narrowed(selection: Selection, intent: Query, turn: Turn) -> Selection:
    """By a word where some note has it, and else by the category that the word belongs to."""
    category = find_category(intent.category, turn)
    by_words = replace(selection, words=intent.words or (None if category else intent.category))
    if not category or (intent.words and await find_entries(turn.connection, replace(by_words, period=None), limit=1)):
        return by_words
    return replace(selection, category=category)


async def _total(question: Question) -> str:
    if question.query.kind == "all":
        return await _in_and_out(question)
    which, say, amounts = question.selection, question.turn.say, await question.amounts()
    lines = [question.total(amounts)]
    if say.members:
        parts = await sum_entries(question.turn.connection, which, by="user_id")
        lines += [say("query.share", name=say.member(part.group), amount=part.amount) for part in parts]
    is_open_ended = question.query.period is None and (which.words or which.category)
    if is_open_ended and (ever := await question.during(None).amounts()) != amounts:
        lines.append(say("query.ever", amounts=ever))
    return "\n".join(lines)


async def _in_and_out(question: Question) -> str:
    income, spending = question.of_kind("income"), question.of_kind("expense")
    earned, spent = await income.amounts(), await spending.amounts()
    if not (left := _less(earned, spent)):
        return question.nothing
    return "\n".join([income.total(earned), spending.total(spent), question.turn.say("query.left", amounts=left)])


async def _comparison(question: Question, against: Period) -> str:
    if question.query.kind == "all":
        question = question.of_kind("expense")
    periods = sorted([question.selection.period or against, against], key=lambda period: period.start)
    earlier, later = map(question.during, periods)
    before, after = await earlier.amounts(), await later.amounts()
    say, period = question.turn.say, later.selection.period
    verdicts = [
        say("query.more" if change.minor > 0 else "query.less", amount=abs(change), period=period)
        for change in _less(after, before)
        if change
    ]
    return "\n".join(
        [later.total(after), earlier.total(before), *((verdicts or [say("query.same")]) if before else ())]
    )


def _less(amounts: list[Money], taken: list[Money]) -> list[Money]:
    return totals([*amounts, *(-amount for amount in taken)])


async def _count(question: Question) -> str:
    sums = await sum_entries(question.turn.connection, question.selection)
    if not sums:
        return question.nothing
    return question.say("query.count", count=sum(s.count for s in sums), amounts=[s.amount for s in sums])


async def _average(question: Question) -> str:
    period, amounts = question.selection.period, await question.amounts()
    if not amounts:
        return question.nothing
    if period is None:
        (first,) = await find_entries(question.turn.connection, question.selection, "oldest", 1)
        period = Period(first.date, question.turn.today)
    days = max((min(period.end, question.turn.today) - period.start).days + 1, 1)
    daily = [Money(round(amount.minor / days), amount.currency) for amount in amounts]
    return f"{question.total(amounts)}\n{question.turn.say('query.average', amounts=daily, count=days)}"


async def _breakdown(question: Question) -> str:
    if question.query.kind in ("all", "transfer"):
        question = question.of_kind("expense")
    say = question.turn.say
    parts = await sum_entries(question.turn.connection, question.selection, by="category")
    parts.sort(key=lambda part: (part.amount.currency != question.turn.context.book.currency, part.amount.currency))
    lines = [say("query.share", name=say.category(part.group), amount=part.amount) for part in parts if part.amount]
    return "\n".join([question.total(totals(part.amount for part in parts)), *lines])


async def _extremes(question: Question) -> Reply:
    query, turn = question.query, question.turn
    order: Order = "biggest" if query.measure == "biggest" else "smallest"
    kind = "expense" if query.kind == "all" else query.kind
    selection = replace(question.selection, kinds=[kind])
    # Amounts of two currencies do not compare, so each has its own.
    found = [
        entry
        for total in await sum_entries(turn.connection, selection)
        for entry in await find_entries(
            turn.connection, replace(selection, currency=total.amount.currency), order, min(query.limit or 1, PAGE)
        )
    ]
    if not found:
        return Reply(text=question.nothing)
    return Reply(text="\n".join([question.say(f"query.{order}.{kind}"), *_shown(found, question)]))


async def _list(question: Question) -> Reply:
    query, turn = question.query, question.turn
    size = min(PAGE, query.limit - query.offset) if query.limit else PAGE
    found = await find_entries(turn.connection, question.selection, "newest", size + 1, query.offset)
    if not found:
        return Reply(text=question.nothing)
    reached = query.offset + size
    has_more = len(found) > size and reached != query.limit
    more = query.model_copy(update={"offset": reached, "answers": False}) if has_more else None
    lines = [
        question.say("query.latest" if query.limit == 1 else f"query.list.{query.kind}"),
        *_shown(found[:size], question, more),
    ]
    if query.period and not query.offset and query.kind != "all" and len(found) > 1 and not query.limit:
        lines.append(turn.say("accounts.total", amounts=await question.amounts()))
    return Reply(text="\n".join(lines), buttons=[Button(label=turn.say("button.more"), intent=more)] if more else [])


def _shown(found: list[Entry], question: Question, more: Query | None = None) -> list[str]:
    turn, first, period = question.turn, question.query.offset + 1, question.selection.period
    turn.dialogue.listing = Listing(of="entries", items=[str(entry.id) for entry in found], first=first, more=more)
    lines = [
        turn.say.entry(entry, turn.ledger.accounts, dated=period != turn.context.calendar.day()) for entry in found
    ]
    if len(found) > 1 or first > 1:
        return numbered(lines, first)
    turn.dialogue.bring_to_mind(found[0])
    return lines
