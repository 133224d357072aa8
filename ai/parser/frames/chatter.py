"""A second reading of a message that no frame reads whole, as it buries what it wants in chat."""

from itertools import takewhile

from ai.intents import Intent
from ai.intents.entries import CorrectEntry, RecordEntry
from ai.intents.questions import Query, Selection
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    DATE,
    PAST,
    PERIOD,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Link,
    Metric,
    Mod,
    Noun,
    Pause,
    Ref,
    Talk,
    Who,
)
from ai.parser.frames import accounts, entries, followups, opening, questions
from ai.parser.grammar import queries
from ai.parser.grammar.asking import questions_in
from ai.parser.grammar.gist import gist
from ai.parser.grammar.mentions import ACCOUNT_WORDS
from ai.parser.grammar.targets import THINGS, in_mind, recent, target
from ai.parser.marking.words import Word

_ASKING = (Ask.HOW_MUCH, Ask.WHAT, Do.SHOW, Do.COMPARE)
_MOST_STRAYS = 3
_MOST_TRIES = 3


def request(message: Clause) -> Intent | tuple[Intent, ...] | None:
    return _question(message) or _follow_up(message) or _account(message) or _once_more(message) or _new_amount(message)


def terse_question(message: Clause) -> Query | None:
    """With no verb, and perhaps no question word: "last 7 days", "coffee this month", "القهوة؟", "show all"."""
    if message.only(Do.SHOW, Noun.LIST, Noun.DATA) and message.has(Ref.ALL, Noun.LIST, Noun.DATA) and message.has(Do):
        return Query(measure="list")
    period = message.get(PERIOD)
    is_past = period is not None and period.start <= message.context.calendar.today and not message.has(*THINGS, Talk)
    is_of_a_thing = message.has(CATEGORY) and message.has(PERIOD, Ask.MARK) and not message.has(DATE, Link, Ref, Mod)
    return queries.query_of(message) if (is_past or is_of_a_thing) and message.only(PERIOD, CATEGORY) else None


def rough_question(message: Clause) -> Query | None:
    """Asked in words that are not known, but of a period or of what was just saved. A model may know better."""
    if message.has(AMOUNT, Doubt.REQUEST, Doubt.PLAN, Doubt.PRICE, Who) or not in_mind(message.context):
        return None
    is_asked = message.has(Ask.HOW_MUCH, Ask.WHAT, Ask.HOW, Do.SHOW, Do.RECORD, Metric.TOTAL, Do.COMPARE)
    if is_asked and message.has(PERIOD) and message.strays <= _MOST_STRAYS:
        return queries.query_of(message.without(UNKNOWN, *ACCOUNT_WORDS, Do.SHOW, Ask.WHAT, Ask.WHETHER))
    if not message.has(Ask.HOW_MUCH):
        return None
    spent_on = {entry.category for entry in in_mind(message.context)}
    if message.has(CATEGORY_NAME) or message.get(CATEGORY) in spent_on:
        return queries.query_of(message.without(UNKNOWN))
    if len(in_mind(message.context)) > 1 and message.only(Ask) and not message.has(Mod.WAS):  # "كده بقوا كام"
        return Query(where=Selection(period=message.context.calendar.day(0)))
    is_of_the_last = message.has(Ref.IT, PAST) and not message.has(CATEGORY) and message.strays < 2
    return Query(measure="list", limit=1) if is_of_the_last else None


def _question(message: Clause) -> Intent | tuple[Intent, ...] | None:
    """As in "خايفة اسأل بس كم صرفت"."""
    asking = None if message.has(AMOUNT) else message.first(*_ASKING)
    if asking is None:
        return None
    stretches = [message.since(message.piece(asking).head)]
    if not asking.has(Ask.WHAT):
        stretches += [message.piece(asking), gist(message.since(asking), asking), *questions_in(message)]
    return next(filter(None, (accounts.show(one) or questions.query(one) for one in stretches)), None)


def _follow_up(message: Clause) -> Intent | None:
    """With a remark after it: "and transport, I'm scared to look"."""
    asked = message.until(Pause.COMMA)
    return followups.follow_up(asked) if asked.has(CATEGORY, PERIOD) and not message.has(AMOUNT, Did) else None


def _account(message: Clause) -> Intent | None:
    """As in "wife says I must track this, so make me an account"."""
    if message.has(Doubt.CONDITION, Doubt.RETRACTION, Ask):
        return None
    for word in message.all(Do.CREATE, Do.ADD, Do.SET, Mod.NEW, Noun.BALANCE, Mod.HAS, *ACCOUNT_WORDS)[:_MOST_TRIES]:
        told = gist(message.since(word), word)
        is_whole = len(told.all(AMOUNT)) == len(message.all(AMOUNT))
        if is_whole and _is_the_users_wish(message, word) and (intent := _of_an_account(told, word)):
            return intent
    return None


def _of_an_account(told: Clause, first: Word) -> Intent | None:
    """An account that is merely named is not thereby opened."""
    return (opening.open_account(told) if first.has(Do, Mod.HAS, Mod.NEW) else None) or accounts.set_balance(told)


def _is_the_users_wish(message: Clause, order: Word) -> bool:
    lead = message.before(order)
    if order.has(Do, Mod.NEW):
        lead = lead.of(lead.without(Link, Doubt.WISH).words[-2:])
    if order.has(Do.CREATE) and not message.has(AMOUNT):  # It is then only asked what kind.
        lead = lead.without(Doubt.PLAN)
    return not lead.has(Doubt.NEGATION, Doubt.PLAN, Doubt.WISH, Doubt.SOMEONE_ELSE, Who, Ref.THEM)


def _once_more(message: Clause) -> Intent | None:
    """As in "same again, I met a friend and couldn't get away"."""
    told = message.of(takewhile(lambda word: word.has(Ref, Link.THE, Link.AND, Talk, Do.SHOW), message))
    is_plain = told.has(Ref.SAME) and (told.has(Ref.AGAIN) or message.after(told.words[-1]).head.has(Pause))
    is_doubted = message.has(AMOUNT, Ask, Doubt.PLAN, Doubt.RETRACTION, Doubt.UNPAID)
    return entries.repetition(told) if is_plain and not is_doubted else None


def _new_amount(message: Clause) -> CorrectEntry | None:
    """Right after an entry, a sum that is said of "it" and of nothing else: "يا لهوي كتبتها بالمقلوب 450"."""
    context = message.context
    is_a_reply = len(context.about) == 1 and not context.edited
    if (
        not (is_a_reply or isinstance(context.dialogue.last, RecordEntry | CorrectEntry))
        or len(message.all(AMOUNT)) != 1
    ):
        return None
    is_of_another = message.has(*THINGS) and not recent(message.of(message.all(*THINGS)))
    if is_of_another or message.has(Ask, Doubt, DATE, *ACCOUNT_WORDS) or not in_mind(context):
        return None
    if message.has(Who) and not is_a_reply:
        return None
    is_rewritten = any(word.has(Ref.IT) for word in message.all(Did.SAID, Noun.ENTRIES, Do.SET))
    is_wrong = (
        is_rewritten
        or (is_a_reply and message.has(Do.SET, Do.LOWER, Do.RAISE))
        or message.has(Mod.MEANT)
        or _has_the_same_digits(message)
    )
    if not is_wrong or not message.amount:
        return None
    return CorrectEntry(target=target(message.of(())), amount=message.amount, currency=message.currency)


def _has_the_same_digits(message: Clause) -> bool:
    """In another order, and with more than the number said."""
    new, old = message.amount, in_mind(message.context)[-1].amount.amount
    is_shuffled = new is not None and new != old and sorted(f"{new.normalize():f}") == sorted(f"{old.normalize():f}")
    return is_shuffled and message.strays > 0
