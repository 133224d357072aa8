"""Entries that repeat. Setting one up books nothing."""

from decimal import Decimal

from ai.intents.plans import (
    AddRecurring,
)
from ai.intents.talk import NotUnderstood
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    COUNT,
    DATE,
    INCOME,
    NUMBER,
    ORDINAL,
    PERIOD,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Every,
    Figure,
    Link,
    Mod,
    Noun,
    Owe,
    Ref,
    Type,
    Who,
)
from ai.parser.grammar.doers import is_someone_elses
from ai.parser.grammar.gist import gist
from ai.parser.grammar.mentions import ACCOUNT_WORDS, paid_with
from ai.parser.grammar.notes import category, described, note
from ai.parser.grammar.schedules import (
    count_of,
    day_of_month,
    deadline,
    has_a_longer_step,
    interval,
    is_a_day_of_any_month,
    start,
)
from storage.plans.recurrence import BY_DAY_OF_MONTH

DONE = (Did.PAID, Did.BOUGHT, Did.EARNED, Did.RECEIVED, Did.GAVE, Did.GOT, Did.MOVED, Did.ARRIVED, Did.WENT)
KINDS = (Noun.INSTALMENT, Noun.SUBSCRIPTION, Noun.GAMIYA)

_SCHEDULE = (DATE, PERIOD, ORDINAL, NUMBER, Figure.MONTHS, Figure.SPAN, Mod.START, Mod.END, Mod.STARTS, Mod.HABIT)
_ASKING = (Ask.HOW_MUCH, Ask.WHAT, Ask.WHETHER, Ask.HOW, Ask.WHEN)
_OTHER_BUSINESS = (Noun.BUDGET, Noun.GOAL, Do.SAVE, Did.SAVED, Doubt.CONDITION)
_SIGNS = (Every, Do.REMIND, Mod.HABIT, Ref.ALL, Noun.RECURRING, *KINDS)
_MOST_STRAYS = 4


def add_recurring(clause: Clause) -> AddRecurring | NotUnderstood | None:
    if not clause.has(*_SIGNS):
        return None
    clause = _without_remarks(clause)
    if not _repeats(clause) or clause.has(*_ASKING, *_OTHER_BUSINESS) or _is_not_the_users(clause):
        return None
    is_only_wished = clause.has(Doubt.WISH) and not clause.has(Do, Noun.RECURRING)
    if is_only_wished or _is_not_so_now(clause):
        return None
    if has_a_longer_step(clause):
        return NotUnderstood(reason="plan", near="plan")
    day, words = day_of_month(clause), _subject(clause)
    amount = _sum(clause, day)
    if not _says_enough(clause, words, amount):
        return None
    every, is_income = interval(clause), _is_income(clause)
    return AddRecurring(
        kind="income" if is_income else "expense",
        amount=amount,
        currency=clause.currency,
        category=category(words, income=is_income),
        account=paid_with(clause),
        note=_name(words),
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


def _says_enough(clause: Clause, subject: Clause, amount: Decimal | None) -> bool:
    """A request, or a person who does something unknown, must have both a sum and a known thing."""
    is_doubtful = clause.has(Doubt.REQUEST) or (clause.without(Link.THE).head.has(Who) and clause.has(UNKNOWN))
    if clause.strays > _MOST_STRAYS or (is_doubtful and not (amount and clause.has(CATEGORY, INCOME, *KINDS))):
        return False
    is_named = subject.has(CATEGORY, INCOME, Noun.RECURRING, *KINDS, Who, Type.CARD)
    if amount:
        return is_named or subject.has(UNKNOWN)
    return is_named and clause.has(Do.REMIND, Do.ADD, Do.CREATE, Noun.RECURRING)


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


def _is_not_so_now(clause: Clause) -> bool:
    """Denied, over, or only being weighed: "I don't pay…", "كنت بدفع…", "should I…?"."""
    habit = clause.first(Mod.HABIT)
    is_over = habit is not None and any(clause.beside(habit, step).has(Doubt.NEGATION) for step in (-1, 0))
    return is_over or (clause.has(Ask.MARK) and clause.head.has(Doubt.PLAN))


def _repeats(clause: Clause) -> bool:
    """ "500 a month" does. "Paid the monthly 500" and "monthly pass 500" are entries."""
    is_asked_for = clause.has(Do.REMIND, Noun.RECURRING) and not clause.has(Do.STOP, Do.DELETE, Do.SHOW)
    deeds = _with_the_sum(clause).without(Doubt.PLAN, Mod.HABIT, CATEGORY, INCOME).all(*DONE)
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
    return any(not clause.sentence.at(word.start, "day") for word in days) or has_a_longer_step(clause)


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


def _name(subject: Clause) -> str:
    """The "ب" of "فكرني بفاتورة النت" belongs to the verb."""
    thing = subject.first(CATEGORY, INCOME)
    words = subject.piece(thing) if thing else subject
    name, first = note(words), described(words).head
    return name.removeprefix("ب") if first.prefix.startswith("ب") else name


def _is_income(clause: Clause) -> bool:
    return clause.has(Noun.INCOME, Did.EARNED) or (clause.has(INCOME) and not clause.has(Did.PAID, CATEGORY))
