"""What a chatty message comes to, without the story before it and the remarks after it."""

from itertools import takewhile

from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    CURRENCY,
    DATE,
    DEBTOR,
    GOAL,
    INCOME,
    PAST,
    PERIOD,
    SIGN,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Every,
    Link,
    Mod,
    Pause,
    Ref,
    Talk,
    Who,
)
from ai.parser.grammar.mentions import ACCOUNT_WORDS
from ai.parser.marking.words import Word

_PARTICULARS = (DATE, PERIOD, CURRENCY, Every, *ACCOUNT_WORDS)
_LONGEST_PHRASE = 4
_SHORTEST_REMARK = 3


def gist(clause: Clause, anchor: Word) -> Clause:
    """The thought that holds this word and the sum. All of the clause, if the rest puts that thought in doubt."""
    spine = sorted([anchor, *clause.all(AMOUNT)], key=lambda word: word.index)
    opening = next(filter(_opens_a_thought, reversed([*clause.before(spine[0]), spine[0]])), clause.head)
    ending = [spine[-1], *takewhile(lambda word: not _leads_away(word), clause.after(spine[-1]))][-1]
    story, remarks = clause.before(opening), clause.after(ending)
    if story.has(Doubt.CONDITION) or clause.has(Doubt.RETRACTION) or _asks_about_it(remarks):
        return clause
    told = (word for word in clause if opening.index <= word.index <= ending.index)
    return clause.of([*told, *(word for word in remarks if _is_a_particular(remarks, word))])


def outcome(clause: Clause) -> Clause:
    """From the last "so" before the sum: "couldn't face cooking, so pizza 48". A condition holds over it."""
    amount = clause.first(AMOUNT)
    turns = [word for word in (clause.before(amount) if amount else clause) if _is_a_turn(clause, word)]
    return clause.since(turns[-1]) if turns and not clause.has(Doubt.CONDITION) else clause


def without_remark(clause: Clause) -> Clause:
    """Up to the first word that brings in something new, once the thing and its sum are told."""
    amount, thing = clause.first(AMOUNT), clause.first(CATEGORY, INCOME)
    if not (amount and thing and thing.index < amount.index):
        return clause
    remark = clause.after(amount)
    is_of_the_user = len(remark) >= _SHORTEST_REMARK and not remark.has(Ref.IT, Doubt.PLAN, Doubt.PRICE)
    rest = remark.all(
        UNKNOWN, CATEGORY, Mod.WAS, Talk.BECAUSE, *((Doubt.NEGATION, Doubt.WISH) if is_of_the_user else ())
    )
    news = (word for word in rest if not word.via or clause.beside(word, -1).has(Link.TO))
    return clause.before(word) if (word := next(news, None)) else clause


def without_explanation(clause: Clause) -> Clause:
    """A correction up to its new sum or day, where the rest only says why: "no, 60, I forgot the tip"."""
    values = [word for word in clause if word.has(AMOUNT)] or [word for word in clause if word.has(DATE, PERIOD)]
    if not values:
        named = clause.first(CATEGORY_NAME) if clause.opens_with(Do.SET, Do.ADD) else None
        return clause.before(pause) if named and (pause := clause.after(named).first(Pause.COMMA)) else clause
    rest = clause.after(values[-1])
    if clause.opens_with(Do.ADD, Do.SUBTRACT) and rest.head.has(Link.OFF, Link.TO) and rest.until(Pause).only():
        return clause.before(pause) if (pause := rest.first(Pause)) else clause  # "knock 2 off that, I misread it"
    is_of_the_user = rest.head.has(Pause) and rest.beside(rest.head, 1).has(Ref.ME) and not rest.has(Did.PAID, DATE)
    is_told = (
        rest.has(UNKNOWN, Mod.FORGOT, Doubt.PRICE, Talk.BECAUSE, Did.PUT) or rest.head.has(Link.WITH) or is_of_the_user
    )
    is_what_it_was_for = rest.without(Link.THE, Link.FOR, Link.ON, Link.IN).head.has(CATEGORY, INCOME)
    if is_what_it_was_for and not clause.has(Mod.MEANT, Link.NOT):
        return clause
    is_about_money = rest.via(Link.BY, Link.FROM, Link.WITH).has(*ACCOUNT_WORDS) and not rest.strays
    return clause.before(rest.head) if is_told and not is_about_money else clause


def noun_phrase(words: Clause) -> Clause:
    """The name of a thing that these words begin with. In Arabic, a noun with the article ends one."""
    words = words.trimmed(Link.THE, Pause)
    phrase = list(words.words[:1])
    for word in words.words[1:_LONGEST_PHRASE]:
        is_closed = phrase[-1].prefix.endswith(("ال", "لل")) and not (word.prefix == "ال" or word.has(Link.OF))
        if is_closed or word.index != phrase[-1].index + 1 or _leads_away(word) or word.has(Ref.IT, Link.UNTIL):
            break
        phrase.append(word)
    return words.of(phrase).trimmed(Link, Talk) or words.of(phrase)


def loose_strays(clause: Clause) -> int:
    """Unknown words that are not part of a name after a preposition: "من عم صبحي", "at Blue Door"."""
    loose, is_in_a_name = 0, False
    for word in clause:
        is_in_a_name = bool(word.via) or (is_in_a_name and not word.opens_a_piece and not word.has(AMOUNT))
        loose += word.has(UNKNOWN) and not is_in_a_name
    return loose


def _is_a_turn(clause: Clause, word: Word) -> bool:
    is_attached = word.prefix == "ف" and word.has(Did, PAST)
    return word is not clause.head and (is_attached or word.has(Talk.SO))


def _opens_a_thought(word: Word) -> bool:
    return word.opens_a_piece or word.has(Talk.SO, SIGN)


def _leads_away(word: Word) -> bool:
    """Whether a remark begins here: at a pause, a reason, a doubt, or a new subject or verb."""
    if _opens_a_thought(word) or word.has(Talk.BECAUSE):
        return True
    is_a_thing = word.has(CATEGORY, GOAL, Who, DEBTOR, UNKNOWN, Link, *_PARTICULARS) and not word.has(Link.NOT)
    return not is_a_thing and word.has(Doubt, Did, Mod.WAS, Mod.IS, Talk.OKAY, Talk.THANKS)


def _asks_about_it(remarks: Clause) -> bool:
    """As "…, right?" does. A remark with a question word of its own asks about something else."""
    return remarks.has(Ask.MARK) and not remarks.without(Ask.MARK).has(Ask)


def _is_a_particular(remarks: Clause, word: Word) -> bool:
    """Part of an afterthought that only gives the day or the account: "…, yesterday, from the bank"."""
    piece = remarks.piece(word)
    return piece.has(*_PARTICULARS) and piece.only(*_PARTICULARS)
