"""The recurring entries that the user has: booking one, changing its sum, stopping it, and asking what is due."""

from ai.intents.plans import (
    AddRecurring,
    BookRecurring,
    CollectGamiya,
    JoinGamiya,
    ListRecurring,
    Remind,
    StopRecurring,
)
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    DATE,
    INCOME,
    PERIOD,
    RECURRING,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Every,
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
from ai.parser.frames.recurring import DONE, KINDS
from ai.parser.frames.reminders import is_called_off
from ai.parser.grammar.doubts import doubt, is_order
from ai.parser.grammar.mentions import ACCOUNT_WORDS, listed, paid_with
from ai.parser.grammar.notes import category
from ai.parser.grammar.schedules import day_of_month, is_a_day_of_any_month
from ai.parser.text.sentence import Sentence
from locales.folding import fold

_OF_A_BOOKING = (*DONE, Did.COST, Do.RECORD, DATE, PERIOD, *ACCOUNT_WORDS)
_PAYING = (Did.PAID, Did.BOUGHT, Did.GAVE, Did.MOVED, Did.COST, Do.RECORD)
_OF_A_NEW_SUM = (RECURRING, AMOUNT, PERIOD, Do.SET, Mod.REPRICED, Mod.NEW, Mod.STARTS, Noun.AMOUNT, Noun.RATE, *KINDS)
_OTHER_QUESTIONS = (AMOUNT, Ask.HOW, Did.SAID, Metric.AVERAGE, Metric.BIGGEST)


def book_recurring(clause: Clause) -> BookRecurring | CollectGamiya | None:
    """One that has been paid, by its name alone, or by a "yes" to its reminder."""
    is_reminded = isinstance(clause.context.dialogue.last, Remind)
    if is_reminded and clause.only(*_OF_A_BOOKING) and not clause.has(Talk.NO, Ask):
        return BookRecurring(date=clause.date) if clause.has(Talk.YES, Talk.DONE, Did, Do.RECORD) else None
    name = clause.get(RECURRING) or _only_instalment(clause) or _only_bill_for(clause)
    if not (name or clause.has(Noun.GAMIYA)) or not clause.has(Did, Do.RECORD) or doubt(clause):
        return None
    is_gamiya = clause.has(Noun.GAMIYA) and "gamiya" in _kinds(clause).values()
    rest = clause.without(AMOUNT, UNKNOWN) if is_gamiya else clause
    if not _names_no_more(rest, name) or not (name or is_gamiya) or _moved(clause):
        return None
    if _kinds(clause).get(name or "") == "expense" and not _is_a_payment(clause):
        return None
    is_pot = is_gamiya and clause.has(Did.EARNED, Did.RECEIVED, Did.GOT, Did.ARRIVED)
    return (CollectGamiya if is_pot else BookRecurring)(
        name=name if is_pot else name or _circle(clause),
        amount=clause.amount,
        currency=clause.currency,
        date=clause.date,
        account=paid_with(clause),
    )


def reprice(clause: Clause) -> AddRecurring | None:
    """ "The rent went up to 6000". Of one that was just booked, "make it 6000" corrects the entry."""
    if not clause.has(AMOUNT):
        return _moved(clause)
    name, sums = clause.get(RECURRING), clause.of(word for word in clause.all(AMOUNT) if not word.follows(Link.FROM))
    kind = _kinds(clause).get(name or "")
    if name is None or kind == "gamiya" or len(sums) != 1 or clause.has(Ask, DATE, Mod.WAS, Mod.MEANT, Talk.NO):
        return None
    is_risen = clause.has(Mod.REPRICED, Mod.NEW) and not sums.head.follows(Link.BY)
    is_new_sum = sums.head.follows(Link.TO) or clause.has(Mod.IS, Mod.NEW)  # "زاد 500" is by how much.
    is_set = clause.has(Do.SET, Mod.IS) and not clause.has(Mod.REPRICED) and not _was_just_booked(clause, name)
    if not ((is_risen and is_new_sum) or is_set) or not clause.only(*_OF_A_NEW_SUM) or not sums.amount:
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
    if (is_called_off(clause) and _is_decided(clause)) or is_unwanted:
        return None if clause.has(Ask.HOW, Noun.LOAN, Noun.ENTRY, Noun.BUDGET, Noun.GOAL) else _stop(clause)
    return ListRecurring(name=_asked_of(clause)) if _is_asked_about(clause) else None


def _is_decided(clause: Clause) -> bool:
    """Not "don't cancel it", "I might cancel it" or "ألغيه ولا لا؟"."""
    is_weighed = clause.has(Ask.MARK) and clause.has(Link.OR, Doubt.PLAN)
    verb = clause.all(Do.STOP, Do.DELETE, Do.CLOSE)[0]
    order = clause.piece(verb)
    if named := order.before(verb).first(RECURRING):  # "I don't use netflix cancel it"
        order = order.after(named)
    return is_order(order.without(Doubt.WISH)) and not is_weighed


def _is_a_payment(clause: Clause) -> bool:
    """ "The rent went out" is. "Went to the gym" is not, and nor is a bill that has only arrived."""
    named = clause.first(RECURRING) or clause.head
    return clause.has(*_PAYING) or clause.after(named).has(Did.WENT)


def _moved(clause: Clause) -> AddRecurring | None:
    """ "Move the rent to the 5th", "خلي الإيجار يوم 5"."""
    name, when = clause.get(RECURRING), clause.first(DATE)
    if not (name and when and is_a_day_of_any_month(clause, when)) or _kinds(clause).get(name) == "gamiya":
        return None
    is_set = clause.has(Do.SET, Mod.NEW) and not _was_just_booked(clause, name)
    is_moved = is_set or (clause.has(Did.MOVED) and when.follows(Link.TO))
    is_bare = clause.only(RECURRING, DATE, Did.MOVED, Do.SET, Mod.NEW, Noun.DATE)
    return AddRecurring(note=name, day=day_of_month(clause)) if is_moved and is_bare else None


def _stop(clause: Clause) -> StopRecurring | None:
    """ "Cancel Netflix" stops it, unless it points at an entry."""
    name = _named(clause) or listed(clause, "recurring")
    called = name or clause.of(clause.without(Noun.SUBSCRIPTION).all(CATEGORY, INCOME, Type, Who, UNKNOWN)[:1]).name
    is_an_entry = clause.has(AMOUNT, DATE, Ref.LAST, Noun.BILL) or _was_just_booked(clause, called or "")
    is_just_set = isinstance(clause.context.dialogue.last, AddRecurring | ListRecurring | JoinGamiya)
    is_named = name and (clause.has(Do.STOP, Every, *KINDS) or is_just_set or not is_an_entry)
    is_stopped = clause.has(Do.STOP) and clause.has(CATEGORY) and not clause.has(AMOUNT)
    is_subscribed = clause.has(Noun.SUBSCRIPTION) and bool(_kinds(clause)) and not is_an_entry
    is_meant = is_named or is_stopped or is_subscribed or clause.has(Noun.RECURRING, Do.REMIND)
    return StopRecurring(name=called) if is_meant else None


def _is_asked_about(clause: Clause) -> bool:
    is_added = clause.has(Do.ADD, Do.CREATE) and not clause.has(Ask.WHAT, Do.SHOW)
    is_a_total = clause.has(Ask.HOW_MUCH) and not clause.has(Noun.RECURRING, *KINDS)
    is_paid = any(is_a_total or not word.has(Mod.HABIT) for word in clause.all(Did.PAID))
    if is_added or is_paid or clause.has(*_OTHER_QUESTIONS) or clause.strays > 2:
        return False
    if clause.has(Noun.RECURRING):
        return True
    if not _kinds(clause):
        return clause.has(Every.MONTH) and clause.has(Noun.INSTALMENT, Noun.SUBSCRIPTION) and clause.has(Ask, Do.SHOW)
    if clause.has(Noun.SPENDING):  # "My monthly expenses" are these only right after one was set up.
        is_monthly = clause.without(PERIOD).has(Every.MONTH)
        return is_monthly and isinstance(clause.context.dialogue.last, AddRecurring | JoinGamiya)
    is_asked = clause.has(Ask, Do.SHOW, Mod.LEFT, Metric.COUNT)
    if clause.has(*KINDS, Every.MONTH):
        return is_asked or clause.has(Ref.ME, Owe)
    return is_asked and (clause.has(RECURRING, Noun.TURN) or _is_of_what_is_due(clause))


def _is_of_what_is_due(clause: Clause) -> bool:
    """ "What's due this week", "عليا ايه الشهر ده"."""
    is_due = clause.has(Doubt.PLAN) or (clause.has(Owe.BY_ME) and clause.has(PERIOD))
    is_bare = clause.only(Ask, Doubt.PLAN, PERIOD, Mod.HAS, Mod.LEFT, Do.SHOW)
    return is_due and (is_bare or clause.has(Noun.BILL, Owe, CATEGORY_NAME))


def _only_instalment(clause: Clause) -> str | None:
    """What "the instalment" means to one who has just one."""
    if not clause.has(Noun.INSTALMENT) or clause.has(Noun.GAMIYA):
        return None
    names = [name for name in _kinds(clause) if any(span.value == "instalment" for span in Sentence(name).find("noun"))]
    return names[0] if len(names) == 1 else None


def _only_bill_for(clause: Clause) -> str | None:
    """What "النت" means to one who has a "فاتورة النت"."""
    if not clause.has(Did.PAID) or clause.has(AMOUNT) or len(things := clause.all(CATEGORY)) != 1:
        return None
    names = [name for name in _kinds(clause) if _is_a_word_of(name, clause.of(things))]
    return names[0] if len(names) == 1 else None


def _is_a_word_of(name: str | None, thing: Clause) -> bool:
    return fold(thing.text) in fold(name or "").split()


def _names_no_more(clause: Clause, name: str | None) -> bool:
    rest = clause.of(word for word in clause if not _is_a_word_of(name, clause.of([word])))
    return rest.only(RECURRING, Noun, *_OF_A_BOOKING)


def _named(clause: Clause) -> str | None:
    return clause.get(RECURRING) or (_circle(clause) if clause.has(Noun.GAMIYA) else None)


def _asked_of(clause: Clause) -> str | None:
    """The one that it names, by its name or its kind."""
    if clause.has(Noun.GAMIYA, Noun.TURN):
        return clause.get(RECURRING) or _circle(clause)
    if clause.has(Noun.RECURRING) or len(clause.all(RECURRING)) > 1:
        return None
    return clause.get(RECURRING) or (clause.of(clause.all(Noun.INSTALMENT)).name if clause.has(Mod.LEFT) else None)


def _circle(clause: Clause) -> str | None:
    """The name of the user's gam'iya, whatever they call it now. Of several, the word that they used."""
    circles = [name for name, kind in _kinds(clause).items() if kind == "gamiya"]
    return circles[0] if len(circles) == 1 else clause.of(clause.all(Noun.GAMIYA)).name


def _kinds(clause: Clause) -> dict[str, str | None]:
    """Of the user's recurring entries, by name."""
    return {term.phrase: term.value for term in clause.context.terms if term.kind == "recurring"}


def _was_just_booked(clause: Clause, name: str) -> bool:
    return bool(clause.context.about) or any(fold(name) in fold(one.note) for one in clause.context.dialogue.entries)
