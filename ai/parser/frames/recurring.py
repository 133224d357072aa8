"""Entries that repeat. Setting one up books nothing."""

from decimal import Decimal

from ai.intents.plans import (
    AddRecurring,
    BookRecurring,
    CollectGamiya,
    JoinGamiya,
    ListRecurring,
    Remind,
    StopRecurring,
)
from ai.intents.talk import NotUnderstood
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    COUNT,
    DATE,
    INCOME,
    NUMBER,
    ORDINAL,
    PERIOD,
    RECURRING,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Every,
    Figure,
    Link,
    Metric,
    Mod,
    Noun,
    Owe,
    Ref,
    Talk,
    Type,
    Who,
)
from ai.parser.doubts import doubt, is_someone_elses
from ai.parser.gist import gist
from ai.parser.mentions import ACCOUNT_WORDS, listed, paid_with
from ai.parser.notes import category, note
from ai.parser.schedules import (
    count_of,
    day_of_month,
    deadline,
    has_a_longer_step,
    interval,
    is_a_day_of_any_month,
    start,
)
from locales.folding import fold
from storage.recurrence import BY_DAY_OF_MONTH

_DONE = (Did.PAID, Did.BOUGHT, Did.EARNED, Did.RECEIVED, Did.GAVE, Did.GOT, Did.MOVED, Did.ARRIVED, Did.WENT)
_SCHEDULE = (DATE, PERIOD, ORDINAL, NUMBER, Figure.MONTHS, Figure.SPAN, Mod.START, Mod.END, Mod.STARTS, Mod.HABIT)
_ASKING = (Ask.HOW_MUCH, Ask.WHAT, Ask.WHETHER, Ask.HOW, Ask.WHEN)
_OTHER_BUSINESS = (Noun.BUDGET, Noun.GOAL, Do.SAVE, Did.SAVED, Doubt.CONDITION)
_KINDS = (Noun.INSTALMENT, Noun.SUBSCRIPTION, Noun.GAMIYA)
_OF_A_BOOKING = (*_DONE, Did.COST, Do.RECORD, DATE, PERIOD, *ACCOUNT_WORDS)
_SIGNS = (Every, Do.REMIND, Mod.HABIT, Ref.ALL, Noun.RECURRING, *_KINDS)
_MOST_STRAYS = 4


def add_recurring(clause: Clause) -> AddRecurring | NotUnderstood | None:
    if not clause.has(*_SIGNS):
        return None
    clause = _without_remarks(clause)
    if not _repeats(clause) or clause.has(*_ASKING, *_OTHER_BUSINESS) or _is_not_the_users(clause):
        return None
    is_doubtful = clause.has(Doubt.REQUEST) or (clause.without(Link.THE).head.has(Who) and clause.has(UNKNOWN))
    if is_doubtful and not (clause.has(AMOUNT) and clause.has(CATEGORY, INCOME, *_KINDS)):
        return None
    if has_a_longer_step(clause):
        return NotUnderstood(reason="plan", near="plan")
    day = day_of_month(clause)
    amount = _sum(clause, day)
    words = _subject(clause)
    is_wanted = amount or clause.has(Do.REMIND, Do.ADD, Do.CREATE, Noun.RECURRING)
    is_named = words.has(CATEGORY, INCOME, Noun.RECURRING, *_KINDS, Who, Type.CARD) or (amount and words.has(UNKNOWN))
    if not (is_wanted and is_named) or clause.strays > _MOST_STRAYS:
        return None
    every, is_income = interval(clause), _is_income(clause)
    return AddRecurring(
        kind="income" if is_income else "expense",
        amount=amount,
        currency=clause.currency,
        category=category(words, income=is_income),
        account=paid_with(clause),
        note=note(words.piece(name) if (name := words.first(CATEGORY, INCOME)) else words),
        every=every,
        day=day if every in BY_DAY_OF_MONTH else None,
        starts=start(clause, every),
        times=count_of(clause, Figure.MONTHS),
        until=deadline(clause.via(Link.UNTIL)),
    )


def with_a_bare_day(clause: Clause) -> AddRecurring | NotUnderstood | None:
    """In "كل 10 في الشهر بدفع 400", the first number begins no clause of its own."""
    sums = clause.all(AMOUNT)
    is_dated = len(sums) == 2 and any(clause.beside(word, -1).has(Ref.ALL, Noun.DATE) for word in sums)
    return add_recurring(clause) if is_dated and day_of_month(clause) else None


def reprice(clause: Clause) -> AddRecurring | None:
    """ "The rent went up to 6000". Of one that was just booked, "make it 6000" corrects the entry."""
    name, sums = clause.get(RECURRING), clause.of(word for word in clause.all(AMOUNT) if not word.follows(Link.FROM))
    kind = _kinds(clause).get(name or "")
    if name is None or kind == "gamiya" or len(sums) != 1 or clause.has(Ask, DATE, Mod.WAS, Mod.MEANT, Talk.NO):
        return None
    is_risen = clause.has(Mod.REPRICED, Mod.NEW) and not sums.head.follows(Link.BY)
    is_new_sum = sums.head.follows(Link.TO) or clause.has(Mod.IS, Mod.NEW)  # "زاد 500" is by how much.
    is_set = clause.has(Do.SET, Mod.IS) and not clause.has(Mod.REPRICED) and not _was_just_booked(clause, name)
    around = (RECURRING, AMOUNT, PERIOD, Do.SET, Mod.REPRICED, Mod.NEW, Mod.STARTS, Noun.AMOUNT, Noun.RATE, *_KINDS)
    if not ((is_risen and is_new_sum) or is_set) or not clause.only(*around) or not sums.amount:
        return None
    return AddRecurring(
        kind="income" if kind == "income" else "expense",
        amount=sums.amount,
        currency=sums.currency,
        category=category(clause.of(clause.all(RECURRING)), income=kind == "income"),
        note=name,
    )


def manage_recurring(clause: Clause) -> ListRecurring | StopRecurring | None:
    is_unwanted = clause.has(Do.CANCEL, Doubt.NEGATION) and clause.has(Do.REMIND) and not clause.has(Ask, AMOUNT)
    if (clause.has(Do.STOP, Do.DELETE, Do.CLOSE) and not clause.has(Ask.WHEN)) or is_unwanted:
        return None if clause.has(Ask.HOW, Noun.LOAN, Noun.ENTRY, Noun.BUDGET, Noun.GOAL) else _stop(clause)
    return ListRecurring(name=_asked_of(clause)) if _is_asked_about(clause) else None


def book_recurring(clause: Clause) -> BookRecurring | CollectGamiya | None:
    """A repeating entry that has been paid, by its name alone, or a "yes" to its reminder."""
    name = clause.get(RECURRING)
    if (
        isinstance(clause.context.dialogue.last, Remind)
        and clause.only(*_OF_A_BOOKING)
        and not clause.has(Talk.NO, Ask)
    ):
        return BookRecurring(date=clause.date) if clause.has(Talk.YES, Talk.DONE, Did, Do.RECORD) else None
    if not (name or clause.has(Noun.GAMIYA)) or not clause.has(Did, Do.RECORD) or doubt(clause):
        return None
    is_gamiya = clause.has(Noun.GAMIYA) and "gamiya" in _kinds(clause).values()
    rest = clause.without(AMOUNT, UNKNOWN) if is_gamiya else clause
    if not rest.only(RECURRING, Noun, *_OF_A_BOOKING) or not (name or is_gamiya):
        return None
    is_pot = is_gamiya and clause.has(Did.EARNED, Did.RECEIVED, Did.GOT)
    return (CollectGamiya if is_pot else BookRecurring)(
        name=name if is_pot else name or _circle(clause),
        amount=clause.amount,
        currency=clause.currency,
        date=clause.date,
        account=paid_with(clause),
    )


def _kinds(clause: Clause) -> dict[str, str | None]:
    """Of the user's recurring entries, by name."""
    return {term.phrase: term.value for term in clause.context.terms if term.kind == "recurring"}


def _circle(clause: Clause) -> str | None:
    """The name of the user's gam'iya, whatever they call it now. Of several, the word that they used."""
    circles = [name for name, kind in _kinds(clause).items() if kind == "gamiya"]
    return circles[0] if len(circles) == 1 else clause.of(clause.all(Noun.GAMIYA)).name


def _was_just_booked(clause: Clause, name: str) -> bool:
    return bool(clause.context.about) or any(fold(name) in fold(one.note) for one in clause.context.dialogue.entries)


def _stop(clause: Clause) -> StopRecurring | None:
    """ "Cancel Netflix" stops it, unless it points at an entry."""
    name = (
        clause.get(RECURRING) or listed(clause, "recurring") or (_circle(clause) if clause.has(Noun.GAMIYA) else None)
    )
    called = name or clause.of(clause.without(Noun.SUBSCRIPTION).all(CATEGORY, INCOME, Type, Who, UNKNOWN)[:1]).name
    is_just_set = isinstance(clause.context.dialogue.last, AddRecurring | ListRecurring | JoinGamiya)
    is_an_entry = clause.has(AMOUNT, DATE, Ref.LAST, Noun.BILL) or _was_just_booked(clause, called or "")
    is_named = name and (clause.has(Do.STOP, Every, *_KINDS) or is_just_set or not is_an_entry)
    is_of_the_kind = (clause.has(Do.STOP) and clause.has(CATEGORY, Noun.GAMIYA) and not clause.has(AMOUNT)) or (
        clause.has(Noun.SUBSCRIPTION) and bool(_kinds(clause)) and not is_an_entry
    )
    if not (clause.has(Noun.RECURRING, Do.REMIND) or is_named or is_of_the_kind):
        return None
    return StopRecurring(name=called)


def _asked_of(clause: Clause) -> str | None:
    """The one that it names, by its name or its kind."""
    if clause.has(Noun.GAMIYA, Noun.TURN):
        return clause.get(RECURRING) or _circle(clause)
    if clause.has(Noun.RECURRING) or len(clause.all(RECURRING)) > 1:
        return None
    return clause.get(RECURRING) or (clause.of(clause.all(Noun.INSTALMENT)).name if clause.has(Mod.LEFT) else None)


def _is_asked_about(clause: Clause) -> bool:
    is_added = clause.has(Do.ADD, Do.CREATE) and not clause.has(Ask.WHAT, Do.SHOW)
    is_paid = any(clause.has(Ask.HOW_MUCH) or not word.has(Mod.HABIT) for word in clause.all(Did.PAID))
    if (
        clause.has(AMOUNT, Ask.HOW, Did.SAID, Metric.AVERAGE, Metric.BIGGEST)
        or is_paid
        or is_added
        or clause.strays > 2
    ):
        return False
    if clause.has(Noun.RECURRING):
        return True
    if not _kinds(clause):
        return clause.has(Every.MONTH) and clause.has(Noun.INSTALMENT, Noun.SUBSCRIPTION) and clause.has(Ask, Do.SHOW)
    is_asked = clause.has(Ask, Do.SHOW, Mod.LEFT, Metric.COUNT)
    if clause.has(Noun.SPENDING):  # "My monthly expenses" are these only right after one was set up.
        is_monthly = any(not word.has(PERIOD) for word in clause.all(Every.MONTH))
        return is_monthly and isinstance(clause.context.dialogue.last, AddRecurring | JoinGamiya)
    is_of_the_kind = clause.has(*_KINDS, Every.MONTH) and (is_asked or clause.has(Ref.ME, Owe))
    is_due = clause.has(Doubt.PLAN) or (clause.has(Owe.BY_ME) and clause.has(PERIOD))
    is_of_all = clause.has(Noun.BILL, Owe, CATEGORY_NAME) or clause.only(
        Ask, Doubt.PLAN, PERIOD, Mod.HAS, Mod.LEFT, Do.SHOW
    )
    return is_of_the_kind or (is_asked and (clause.has(RECURRING, Noun.TURN) or (is_due and is_of_all)))


def _without_remarks(clause: Clause) -> Clause:
    """Up to the end of the thought that holds the last of its particulars."""
    particulars = clause.all(AMOUNT, COUNT, DATE, PERIOD, ORDINAL, Every, Do.REMIND, Noun.RECURRING, *ACCOUNT_WORDS)
    if not particulars or not clause.before(particulars[-1]).has(CATEGORY, INCOME, UNKNOWN) or not clause.has(AMOUNT):
        return clause
    last = particulars[-1]
    told = gist(clause.without(AMOUNT) if not last.has(AMOUNT) else clause, last)
    return clause.of(word for word in clause if word.index <= last.index or word in told.words)


def _is_not_the_users(clause: Clause) -> bool:
    """What a service takes is: "سبوتيفاي بيسحب 40"."""
    verbs = clause.all(Doubt.SOMEONE_ELSE)
    return any(not clause.beside(verb, -1).has(CATEGORY) for verb in verbs) or is_someone_elses(clause)


def _repeats(clause: Clause) -> bool:
    """ "500 a month" does. "Paid the monthly 500" and "monthly pass 500" are entries."""
    is_asked_for = clause.has(Do.REMIND, Noun.RECURRING) and not clause.has(Do.STOP, Do.DELETE, Do.SHOW)
    deeds = _with_the_sum(clause).without(Doubt.PLAN, Mod.HABIT, CATEGORY, INCOME).all(*_DONE)
    is_done = any(not clause.beside(word, -1).has(Mod.IS) for word in deeds)  # "is credited" is a habit
    is_instalments = clause.has(Noun.INSTALMENT) and count_of(clause, Figure.MONTHS) is not None
    if is_done and not is_asked_for and not (is_instalments and clause.has(Every)):
        return False
    is_reminder = is_asked_for and clause.has(Every, Noun.RECURRING) and clause.has(AMOUNT, Do)
    is_filed_as_one = clause.has(Do.ADD, Do.SET) and clause.via(Link.AS).has(Noun.SUBSCRIPTION)
    return is_instalments or is_reminder or is_filed_as_one or _has_a_rhythm(clause) or _falls_due(clause)


def _with_the_sum(clause: Clause) -> Clause:
    """Of "moved to a new flat, rent is 400 a month", the part with the sum."""
    amount = clause.first(AMOUNT)
    piece = clause.piece(amount) if amount else clause
    return piece if piece.has(CATEGORY, INCOME) and piece.has(Mod.IS, Mod.HABIT) else clause


def _has_a_rhythm(clause: Clause) -> bool:
    amount = clause.first(AMOUNT)
    if any(not word.has(Mod.ADJECTIVE) or (amount and word.index > amount.index) for word in clause.all(Every)):
        return True
    if clause.has(Every) and (day_of_month(clause) or clause.has(Do.ADD, Do.CREATE, Do.SET, Mod.HAS, Mod.IS)):
        return True
    days = (word for word in clause.all(DATE, ORDINAL) if clause.beside(word, -1).has(Ref.ALL))
    return any(days) or has_a_longer_step(clause)


def _falls_due(clause: Clause) -> bool:
    """A habit or a reminder with a day of the month needs no "every": "the gym renews on the 10th"."""
    is_intended = any(not word.has(Mod.HABIT) for word in clause.all(Doubt.PLAN, Doubt.WISH, Doubt.NEGATION))
    is_regular = clause.has(Do.REMIND) or (clause.has(Mod.HABIT) and not is_intended)
    return is_regular and any(is_a_day_of_any_month(clause, word) for word in clause.all(DATE))


def _sum(clause: Clause, day: int | None) -> Decimal | None:
    """The number that is not the day."""
    sums = [word[NUMBER].value for word in clause.all(AMOUNT)]
    if sums == [day]:
        sums = [word[NUMBER].value for word in clause.without(COUNT, ORDINAL, Ref).all(NUMBER)]
    return next((value for value in sums if value != day), next(iter(sums), None)) or None


def _subject(clause: Clause) -> Clause:
    """Its words less the schedule."""
    return clause.of(
        word
        for word in clause
        if word.has(CATEGORY, INCOME)
        or (word.has(Noun.INSTALMENT) and not clause.beside(word, -1).has(COUNT))
        or not word.has(*_SCHEDULE, Doubt, Owe, Mod.HAS, Mod.NEW, Mod.LEFT)
    )


def _is_income(clause: Clause) -> bool:
    return clause.has(Noun.INCOME, Did.EARNED) or (clause.has(INCOME) and not clause.has(Did.PAID, CATEGORY))
