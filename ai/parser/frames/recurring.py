"""Entries that repeat, the gam'iya, shortcuts and the digest. Setting one up books nothing."""

from datetime import date
from typing import Literal, cast

from ai.intents import Intent
from ai.intents.plans import (
    AddRecurring,
    BookRecurring,
    CollectGamiya,
    JoinGamiya,
    ListRecurring,
    ListShortcuts,
    Remind,
    RemoveShortcut,
    SaveShortcut,
    SetDigest,
    ShowDigest,
    StopRecurring,
    UseShortcut,
)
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
    RECURRING,
    SHORTCUT,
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
    Pause,
    Ref,
    Talk,
    Who,
)
from ai.parser.doubts import doubt, is_someone_elses
from ai.parser.mentions import ACCOUNT_WORDS, listed, paid_with
from ai.parser.names import given_name
from ai.parser.notes import category, note
from ai.parser.schedules import coming, count_of, day_of_month, deadline
from ai.parser.sentence import Sentence

Interval = Literal["day", "week", "month", "year"]

_DONE = (Did.PAID, Did.BOUGHT, Did.EARNED, Did.RECEIVED, Did.GAVE, Did.GOT, Did.MOVED, Did.ARRIVED, Did.WENT)
_SCHEDULE = (DATE, PERIOD, ORDINAL, COUNT, Figure.MONTHS, Figure.SPAN, Mod.START, Mod.END, Mod.STARTS, Mod.HABIT)


def add_recurring(clause: Clause) -> AddRecurring | None:
    if not _repeats(clause) or clause.has(Doubt.CONDITION, Ask.HOW_MUCH, Ask.WHAT, Ask.WHETHER, Ask.HOW, Ask.WHEN):
        return None
    if clause.has(Noun.BUDGET, Do.SAVE, Did.SAVED, Noun.GOAL, Doubt.REQUEST, Doubt.SOMEONE_ELSE) or is_someone_elses(
        clause
    ):
        return None
    day = day_of_month(clause)
    sums = clause.of(
        word for word in clause if not (word.has(AMOUNT) and word[AMOUNT].value == day and len(clause.all(AMOUNT)) > 1)
    )
    words = sums.of(
        word
        for word in sums
        if word.has(CATEGORY, INCOME)
        or (word.has(Noun.INSTALMENT) and not clause.beside(word, -1).has(COUNT))
        or not word.has(*_SCHEDULE, Doubt.PLAN, Owe, Mod.HAS, Mod.NEW, NUMBER)
    )
    if not (sums.amount or clause.has(Do.REMIND, Do.ADD, Do.CREATE, Noun.RECURRING)) or clause.strays > 4:
        return None
    if not words.has(CATEGORY, INCOME, Noun.RECURRING, Noun.INSTALMENT, Noun.SUBSCRIPTION, Who) and not (
        sums.amount and words.has(UNKNOWN)
    ):
        return None
    every = _interval(clause)
    is_income = clause.has(Noun.INCOME, Did.EARNED) or (
        any(not word.has(CATEGORY) for word in clause.all(INCOME)[:1]) and not clause.has(Did.PAID, CATEGORY)
    )
    return AddRecurring(
        kind="income" if is_income else "expense",
        amount=sums.amount,
        currency=sums.currency,
        category=category(words, income=is_income),
        account=paid_with(clause),
        note=note(words.piece(name) if (name := words.first(CATEGORY, INCOME)) else words),
        every=every,
        day=day if every == "month" else None,
        starts=_start(clause, every),
        times=count_of(clause, Figure.MONTHS),
        until=deadline(clause.via(Link.UNTIL)),
    )


def manage_recurring(clause: Clause) -> ListRecurring | StopRecurring | None:
    is_about = clause.has(Noun.RECURRING) or (clause.has(Do.REMIND) and clause.has(Do.STOP, Do.DELETE))
    if clause.has(Do.STOP, Do.DELETE, Do.CLOSE) and not clause.has(Ask.HOW, Noun.ENTRY, Noun.BUDGET, Noun.GOAL):
        is_plain = clause.has(Do.STOP, Noun.SUBSCRIPTION, Noun.INSTALMENT, Noun.GAMIYA, Every)
        name = clause.get(RECURRING) or listed(clause, "recurring")
        is_just_set = isinstance(clause.context.dialogue.last, AddRecurring | ListRecurring | JoinGamiya)
        if (
            is_about
            or (name and (is_plain or is_just_set or not clause.context.dialogue.entries))
            or (clause.has(Do.STOP) and clause.has(CATEGORY, Noun.GAMIYA))
        ):
            return StopRecurring(name=name or clause.of(clause.all(CATEGORY, INCOME, Noun.GAMIYA, UNKNOWN)[:1]).name)
        return None
    is_added = clause.has(Do.ADD, Do.CREATE) and not clause.has(Ask.WHAT, Do.SHOW)
    if clause.has(AMOUNT, Did.PAID, Ask.HOW, Did.SAID) or is_added or clause.strays > 1:
        return None
    is_asked = clause.has(Ask, Do.SHOW, Mod.LEFT)
    is_kind = clause.has(Noun.INSTALMENT, Noun.SUBSCRIPTION, Noun.GAMIYA, Every.MONTH) and clause.has(
        Ask, Do.SHOW, Ref.ME, Owe
    )
    has_any = any(term.kind == "recurring" for term in clause.context.terms)
    is_due = is_asked and (clause.has(RECURRING, Noun.TURN) or (clause.has(Doubt.PLAN) and clause.has(Noun.BILL, Owe)))
    return ListRecurring() if is_about or (has_any and (is_kind or is_due) and not clause.has(Noun.SPENDING)) else None


def gamiya(clause: Clause) -> JoinGamiya | None:
    """In the Gulf the same word is the grocery co-op, so it needs a circle's signs."""
    has_signs = clause.has(Every.MONTH, Noun.TURN, Figure.PEOPLE, Mod.JOINED) or count_of(clause, Figure.MONTHS)
    is_new = clause.has(Do.CREATE, Do.ADD, Mod.NEW) and not clause.has(AMOUNT)
    if (
        not clause.has(Noun.GAMIYA)
        or not (has_signs or is_new)
        or clause.has(Ask.WHEN, Ask.HOW_MUCH, Ask.WHAT, Doubt.CONDITION)
    ):
        return None
    if clause.has(Did.PAID, Did.EARNED) and not clause.has(Every.MONTH, Figure.PEOPLE, Figure.MONTHS):
        return None
    turn = clause.first(Noun.TURN)
    mine = clause.after(turn).until(Pause.COMMA, Pause.STOP, Every) if turn else clause.of(())
    place = next((word for word in mine.all(ORDINAL, NUMBER, PERIOD) if not word.has(COUNT)), None)
    rest = clause.of(word for word in clause if word is not place)
    months = count_of(rest, Figure.MONTHS, Figure.PEOPLE)
    number = place and (place.marks.get(ORDINAL) or (int(place[NUMBER].value) if place.has(NUMBER) else None))
    number = months if number == -1 else number
    return JoinGamiya(
        amount=rest.amount,
        currency=rest.currency,
        months=months if months and months > 1 else None,
        turn=number if number and number > 0 else None,
        turn_month=place[PERIOD].start.month if place and not number and place.has(PERIOD) else None,
        day=day_of_month(rest.of(rest.all(DATE))),
        starts=_start(rest, "month"),
    )


def book_recurring(clause: Clause) -> BookRecurring | CollectGamiya | None:
    """A repeating entry that has been paid, by its name alone, or a "yes" to its reminder."""
    around = (Did.PAID, Did.EARNED, Did.RECEIVED, Did.ARRIVED, Did.GOT, Do.RECORD, DATE, PERIOD, *ACCOUNT_WORDS)
    name = clause.get(RECURRING)
    if isinstance(clause.context.dialogue.last, Remind) and clause.only(*around) and not clause.has(Talk.NO, Ask):
        return BookRecurring(date=clause.date) if clause.has(Talk.YES, Talk.DONE, Did, Do.RECORD) else None
    if not (name or clause.has(Noun.GAMIYA)) or not clause.has(Did, Do.RECORD) or doubt(clause):
        return None
    is_gamiya = clause.has(Noun.GAMIYA) and any(_is_gamiya(term.phrase) for term in clause.context.terms)
    rest = clause.without(AMOUNT, UNKNOWN) if is_gamiya else clause
    if not rest.only(RECURRING, Noun, *around) or not (name or is_gamiya):
        return None
    if is_gamiya and clause.has(Did.EARNED, Did.RECEIVED, Did.GOT):
        return CollectGamiya(name=name, amount=clause.amount, date=clause.date, account=paid_with(clause))
    name = name or clause.of(clause.all(Noun.GAMIYA)).name
    return BookRecurring(name=name, amount=clause.amount, date=clause.date, account=paid_with(clause))


def _is_gamiya(name: str) -> bool:
    return any(span.value == "gamiya" for span in Sentence(name).find("noun"))


def shortcut(clause: Clause) -> Intent | None:
    if clause.has(Noun.SHORTCUT, SHORTCUT, Noun.USUAL) and clause.has(Do.DELETE):
        return RemoveShortcut(name=clause.get(SHORTCUT)) if clause.has(Noun.SHORTCUT) else None
    if clause.has(Noun.SHORTCUT) and clause.only(Noun.SHORTCUT, Ask.WHAT, Ask.MARK, Do.SHOW, Mod.HAS):
        return ListShortcuts()
    is_saved = clause.has(Do.KEEP, Do.CREATE, Do.ADD, Do.SET, Do.RENAME, Mod.IS, Mod.ALWAYS, Pause.COLON, Noun.NAME)
    is_named = clause.has(Noun.SHORTCUT, Noun.USUAL) or (
        clause.has(Do.KEEP) and clause.has(Noun.NAME, Pause.QUOTE, Link.AS)
    )
    if (
        is_named
        and not clause.has(Ask.HOW, Ask.WHAT, Do.DELETE)
        and (is_saved or (clause.has(Noun.SHORTCUT) and clause.has(AMOUNT)))
    ):
        return _save_shortcut(clause)
    if clause.has(SHORTCUT, Noun.USUAL) and not doubt(clause.without(SHORTCUT)):
        is_bare = clause.only(
            SHORTCUT, Noun.USUAL, AMOUNT, DATE, Do.RECORD, Do.ADD, Did.GOT, Did.WENT, Did.BOUGHT, Did.PAID, CATEGORY
        )
        return UseShortcut(name=clause.get(SHORTCUT), amount=clause.amount, date=clause.date) if is_bare else None
    return None


def digest(clause: Clause) -> SetDigest | ShowDigest | None:
    if not clause.has(Noun.DIGEST) or clause.has(AMOUNT) or clause.strays > 1:
        return None
    if clause.has(Do.STOP, Do.DELETE, Do.CANCEL):
        return SetDigest(every="never")
    is_wanted = (
        clause.has(Do.SHOW, Did.MOVED, Doubt.WISH, Do.SET, Do.CREATE, Do.REMIND) and not clause.has(PERIOD)
    ) or clause.has(Ref.ALL)
    if is_wanted and clause.has(Every.WEEK, Every.MONTH):
        return SetDigest(every="week" if clause.has(Every.WEEK) else "month")
    calendar = clause.context.calendar
    if clause.get(PERIOD) in (calendar.week(1), calendar.month(1)) and clause.only(Noun.DIGEST, PERIOD, Do.SHOW):
        return ShowDigest(of="week" if clause.get(PERIOD) == calendar.week(1) else "month")
    return None


def _repeats(clause: Clause) -> bool:
    """ "500 a month" does. "Paid the monthly 500" and "monthly pass 500" are entries."""
    is_asked_for = clause.has(Do.REMIND, Noun.RECURRING) and not clause.has(Do.STOP, Do.DELETE, Do.SHOW)
    verbs = [word for word in clause.all(*_DONE) if not word.has(Doubt.PLAN, Mod.HABIT, CATEGORY, INCOME)]
    is_instalments = clause.has(Noun.INSTALMENT) and count_of(clause, Figure.MONTHS) is not None
    if verbs and not is_asked_for and not (is_instalments and clause.has(Every)):
        return False
    amount = clause.first(AMOUNT)
    has_interval = any(
        not word.has(Mod.ADJECTIVE) or (amount and word.index > amount.index) for word in clause.all(Every)
    )
    is_scheduled = clause.has(Every) and (
        day_of_month(clause) or clause.has(Do.ADD, Do.CREATE, Do.SET, Mod.HAS, Mod.IS)
    )
    is_weekday = any(word.has(DATE) and clause.beside(word, -1).has(Ref.ALL) for word in clause)
    is_reminder = is_asked_for and (clause.has(Every, Noun.RECURRING) and (amount or clause.has(Do)))
    return bool(has_interval or is_scheduled or is_instalments or is_weekday or is_reminder)


def _interval(clause: Clause) -> Interval:
    if every := clause.cue(Every):
        is_dated = every is Every.DAY and clause.has(Every.MONTH)
        return "month" if is_dated else cast(Interval, every.name.lower())
    days = [word for word in clause.all(DATE) if clause.beside(word, -1).has(Ref.ALL)]
    return "week" if days and clause.sentence.at(days[0].end - 1, "weekday") else "month"


def _start(clause: Clause, every: Interval) -> date | None:
    words = clause.without(CATEGORY, Every).all(DATE, PERIOD)
    said = [
        word for word in words if word.follows(Link.FROM) or clause.before(word).has(Mod.STARTS) or every != "month"
    ]
    period = coming(clause, said[0]) if said and not said[0].follows(Link.UNTIL) else None
    return period.start if period else None


def _save_shortcut(clause: Clause) -> SaveShortcut:
    label = clause.first(Noun.USUAL)
    marker = clause.first(Link.AS) or clause.first(Noun.SHORTCUT)
    named = (
        clause.after(marker).trimmed(Pause, Noun.SHORTCUT, Link.THE).until(Pause, AMOUNT, Mod.IS) if marker else None
    )
    name = (
        given_name(clause.until(Pause.COLON))
        or (clause.of([label]).name if label else named.text if named else None)
        or None
    )
    words = set((name or "").split())
    what = clause.of(
        word for word in clause.all(CATEGORY, AMOUNT) if not words.issuperset(clause.of([word]).text.split())
    )
    what = what if what.has(CATEGORY) else clause.of(clause.all(CATEGORY, AMOUNT))
    return SaveShortcut(
        name=name, amount=clause.amount, currency=clause.currency, category=category(what), note=note(what)
    )
