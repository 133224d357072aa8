"""Who owes whom."""

from ai.intents.debts import ShowDebts
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    DEBTOR,
    GOAL,
    PERIOD,
    RECURRING,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Figure,
    Link,
    Metric,
    Mod,
    Noun,
    Owe,
    Ref,
    Type,
    Who,
)
from ai.parser.grammar.asking import questions_in
from ai.parser.grammar.deals import RETURNING, is_talk_of_debts
from ai.parser.grammar.mentions import listed
from ai.parser.grammar.parties import LOANS, names, with_names_placed

_ASKING = (Ask, Do.SHOW, Metric, Mod.LEFT)
_OTHER_BOOKS = (Noun.SPENDING, Noun.BUDGET, Noun.RECURRING, Noun.INSTALMENT, Noun.GOAL, GOAL)
_OF_EVERYONE = (Ask.WHO, Noun.LOAN, Noun.MONEY, Ref.WHICH, Metric.TOTAL, Ref.ALL, Who.RELATIVE, Figure.PEOPLE)
_PAYING = (*RETURNING, Did.PAID, Did.RECEIVED, Mod.BACK)
_SIGNS = (Owe, Noun.LOAN, DEBTOR, Ask.WHO, Ref.THEM, *LOANS)
_MOST_STRAYS = 3


def show_debts(clause: Clause) -> ShowDebts | None:
    if clause.has(AMOUNT, Type) or not clause.has(*_SIGNS):
        return None
    return _asked(clause) or next(filter(None, map(_asked, questions_in(clause))), None)


def _asked(clause: Clause) -> ShowDebts | None:
    if (
        clause.has(Ask.WHY, Do.DELETE)
        or (clause.has(Ask.HOW) and not clause.has(DEBTOR))
        or clause.strays > _MOST_STRAYS
    ):
        return None
    is_checked = _is_whether_repaid(clause)
    if clause.has(Doubt.PLAN) and not (clause.has(Ask.HOW_MUCH, Ask.WHO) or is_checked):
        return None
    if not (is_checked or _is_of_debts(clause) or _is_of_a_debtor(clause) or _is_of_who_has_paid(clause)):
        return None
    named = with_names_placed(clause)
    person = named.get(DEBTOR) or next(iter(names(named.without(Who.RELATIVE))), None)
    is_pointed_at = clause.has(Ref.THEM, Owe.TO_ME) or (clause.has(Owe) and clause.has(Mod.LEFT))
    in_focus = clause.context.dialogue.person if is_pointed_at and not _is_of_everyone(clause) else None
    return ShowDebts(person=None if clause.has(Ask.WHO) else person or listed(clause, "people") or in_focus)


def _is_of_debts(clause: Clause) -> bool:
    if clause.has(PERIOD) and clause.has(Noun.MONEY) and not clause.has(Who, DEBTOR, Noun.LOAN, Ask.WHO):
        return False  # "What did my money go on this month?"
    if clause.has(Noun.LOAN) and (clause.has(Do.SHOW) or not clause.has(Did, CATEGORY)):
        return clause.strays < _MOST_STRAYS
    is_owed = clause.has(Owe) and not clause.has(Did.PAID, *_OTHER_BOOKS)
    if is_owed and clause.only(Owe.BY_ME, Owe.TO_ME, Noun.MONEY, Doubt.REQUEST):  # It needs no question word.
        return True
    return (clause.has(*_ASKING) or clause.head.has(Mod.IS)) and (is_owed or clause.has(*LOANS))


def _is_of_a_debtor(clause: Clause) -> bool:
    """Any question about someone with a debt is about the debt, unless it is about spending."""
    if not clause.has(DEBTOR) or clause.without(Ask, DEBTOR).has(CATEGORY, RECURRING, *_OTHER_BOOKS):
        return False
    if clause.only(DEBTOR, Noun.ACCOUNT, Noun.BALANCE, Metric.LIST, Metric.TOTAL, Ask, Do.SHOW):
        return clause.has(Ask, Noun, Do.SHOW, Metric)
    is_of_money = clause.has(Ask.HOW_MUCH, Mod.LEFT, Noun.BALANCE, Noun.ACCOUNT, Noun.MONEY, Mod.HAS, *_PAYING)
    is_of_money |= clause.via(Link.WITH).has(DEBTOR) and not clause.has(Did)  # "how do things stand with Omar"
    return clause.has(*_ASKING) and is_of_money and not clause.has(PERIOD, Did.SAID)


def _is_whether_repaid(clause: Clause) -> bool:
    """ "Did Omar pay me back", "has Omar paid", "Omar hasn't paid yet"."""
    is_open = clause.head.has(Did.WENT, Mod.HAS) or clause.has(Doubt.NEGATION, Doubt.UNPAID)
    is_bare = clause.without(Did.WENT).only(DEBTOR, *_PAYING, Mod.HAS, Noun.MONEY, Doubt.NEGATION, Doubt.UNPAID, Ask)
    is_of_them = clause.has(DEBTOR) or (clause.has(Ref.THEM) and is_talk_of_debts(clause))
    return is_open and is_bare and is_of_them and not clause.head.has(*_PAYING, Did.GOT)


def _is_of_who_has_paid(clause: Clause) -> bool:
    """ "Who hasn't paid yet?"."""
    if not clause.has(Ask.WHO) or clause.has(CATEGORY, PERIOD, Metric.BIGGEST):
        return False
    is_awaited = clause.has(Doubt.NEGATION, Mod.LEFT, Noun.MONEY, *_PAYING) and bool(clause.context.debts)
    return is_awaited or clause.has(Did.RETURNED, Did.RETURNED_TO_ME, Mod.BACK)


def _is_of_everyone(clause: Clause) -> bool:
    is_of_a_stranger = any(clause.beside(word, 1).has(UNKNOWN) and not word.has(Ask) for word in clause.all(Owe))
    return clause.has(*_OF_EVERYONE) or is_of_a_stranger or clause.head.has(Link.FROM)  # "من" is "who" too.
