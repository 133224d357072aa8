"""Where a report of money ends, and mere talk about it begins: "paid the bill, 340, and only remembered now"."""

from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    DATE,
    DEBTOR,
    INCOME,
    NUMBER,
    PAST,
    SIGN,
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
    Pause,
    Ref,
    Talk,
    Who,
)
from ai.parser.grammar.mentions import ACCOUNT_WORDS
from ai.parser.marking.words import Word

_DEEDS = (Did.PAID, Did.BOUGHT, Did.COST, Did.GAVE, Did.WENT, Did.GOT, Did.EARNED, Did.RECEIVED, Did.ARRIVED, Did.SOLD)
_DICTATION = (Do.REMEMBER, Do.REMIND, Do.PIN, Do.KEEP, Do.FORGET, Do.SEARCH, Do.SAVE, Noun.NOTE, Noun.NAME)
_PART_OF_A_NAME = (CATEGORY, INCOME, UNKNOWN, Who, Link, Pause, Talk, Figure, DATE, Mod.NEW)
# Talk with any of these may change what the report means.
_PARTICULARS = (NUMBER, *ACCOUNT_WORDS, DEBTOR, Owe, Every, Figure.EACH, Metric.TOTAL, Mod.MEANT, Mod.HALF, Mod.BACK)
_OTHER_DEEDS = (
    Did.PAID,
    Did.BOUGHT,
    Did.THEY_PAID,
    Did.SPLIT,
    Did.LENT,
    Did.BORROWED,
    Did.REFUNDED,
    Did.RETURNED,
    Did.EARNED,
)
_OTHER_NOUNS = (Noun.LOAN, Noun.GOAL, Noun.BUDGET, Noun.SHARE, Noun.INSTALMENT, Noun.RECURRING, Noun.CATEGORY)
_SECOND_THOUGHTS = (Doubt.RETRACTION, Doubt.UNPAID, Do.DISCARD, Do.DELETE, Ask.HOW_MUCH, Ask.WHETHER, Ask.MARK)
_TELLING = (*_PARTICULARS, *_OTHER_DEEDS, *_OTHER_NOUNS, *_SECOND_THOUGHTS, Noun.SHORTCUT, Do.REMIND, Do.RECORD)
_SHORTEST_TALK = 2


def without_talk(message: Clause) -> Clause:
    """The report alone, if it is complete and what follows it bears on nothing in it."""
    end = _end_of_report(message)
    if end is None or end is message.words[-1] or any(message.sentence.find("off_topic")):
        return message
    is_done = message.before(end).has(*_DEEDS) or (not end.has(AMOUNT) and message.has(PAST))
    start = next((word for word in message.after(end) if _is_a_turn(word) or (is_done and _is_a_verb(word))), None)
    if start is None:
        return message
    report, talk = message.before(start), message.since(start)
    return report if _is_complete(report) and _is_idle(talk, is_done=is_done) else message


def _end_of_report(message: Clause) -> Word | None:
    """Its last sum, or with none, the thing that a deed names."""
    if sums := [word for word in message if word.has(AMOUNT)]:
        return sums[-1]
    return message.first(CATEGORY) if message.without(Ref.ME, DATE).opens_with(*_DEEDS, PAST) else None


def _is_a_turn(word: Word) -> bool:
    return word.opens_a_piece or word.has(Talk.SO, Talk.BECAUSE, Link.BEFORE, SIGN)


def _is_a_verb(word: Word) -> bool:
    return word.has(Did, Do, Doubt, Ask, Mod.WAS) and not word.via and not word.has(CATEGORY, *_TELLING)


def _is_complete(report: Clause) -> bool:
    is_more_than_an_entry = report.without(*_DEEDS).has(*_DICTATION) or report.has(Did.SPLIT, Owe, Every, *_OTHER_NOUNS)
    return report.has(CATEGORY, INCOME) and not is_more_than_an_entry


def _is_idle(talk: Clause, *, is_done: bool) -> bool:
    """A sentence of its own, not more of a list. With no deed before it, any doubt in it may be about the sum."""
    said = talk.without(Pause, Link.AND, SIGN)
    is_a_sentence = len(said) >= _SHORTEST_TALK and (talk.has(PAST) or not all(w.has(*_PART_OF_A_NAME) for w in said))
    gives_the_day = any(talk.piece(word).only(DATE) for word in talk.all(DATE))
    is_doubted = not is_done and talk.has(Doubt, Mod.IS, Ask)
    return is_a_sentence and not (gives_the_day or is_doubted or any(word.has(*_TELLING) for word in talk))
