"""Who owes whom."""

from ai.intents.debts import ShowDebts
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    DEBTOR,
    PERIOD,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Figure,
    Metric,
    Mod,
    Noun,
    Owe,
    Ref,
    Type,
    Who,
)
from ai.parser.frames.debts import LOANS, RETURNING
from ai.parser.mentions import listed, people

_OTHER_BOOKS = (Noun.SPENDING, Noun.BUDGET, Noun.RECURRING, Noun.INSTALMENT, Noun.GOAL)


def show_debts(clause: Clause) -> ShowDebts | None:
    if clause.has(AMOUNT, Ask.HOW, Ask.WHY, Doubt.PLAN, Do.DELETE, Type) or clause.strays > 2:
        return None
    is_of_a_flow = clause.has(PERIOD) and clause.has(Noun.MONEY) and not clause.has(Who, DEBTOR, Noun.LOAN, Ask.WHO)
    if is_of_a_flow or not _is_asked_about(clause):
        return None
    named = clause.without(Ask, UNKNOWN)
    names = people(named) if named.has(DEBTOR, Who.NAME) else []
    is_of_all = clause.has(
        Ask.WHO, Noun.LOAN, Noun.MONEY, Ref.WHICH, Metric.TOTAL, Ref.ALL, Who.RELATIVE, Figure.PEOPLE
    )
    is_of_a_stranger = any(clause.beside(word, 1).has(UNKNOWN) and not word.has(Ask) for word in clause.all(Owe))
    is_pointed_at = clause.has(Ref.THEM, Owe.TO_ME) and not is_of_all and not is_of_a_stranger
    in_focus = clause.context.dialogue.person if is_pointed_at else None
    return ShowDebts(person=next(iter(names), None) or listed(clause, "people") or in_focus)


def _is_asked_about(clause: Clause) -> bool:
    if clause.has(Noun.LOAN) and (clause.has(Do.SHOW) or not clause.has(Did, CATEGORY)):
        return True
    if clause.has(DEBTOR) and clause.only(DEBTOR, Noun.ACCOUNT, Noun.BALANCE, Metric.LIST, Ask):
        return clause.has(Ask, Noun)
    is_owed = clause.has(Owe) and not clause.has(Did.PAID, *_OTHER_BOOKS)
    if is_owed and clause.only(Owe.BY_ME, Owe.TO_ME, Noun.MONEY, Doubt.REQUEST):  # It needs no question word.
        return True
    is_repaid = clause.has(*RETURNING, Did.RETURNED_TO_ME, Mod.BACK)
    is_of_someone = clause.has(DEBTOR) and (is_repaid or clause.has(Mod.LEFT, Noun.BALANCE, Noun.ACCOUNT, Mod.HAS))
    is_of_someone |= clause.has(DEBTOR) and clause.has(Ask.HOW_MUCH) and not clause.has(Did, Noun, CATEGORY, PERIOD)
    is_of_anyone = clause.has(Ask.WHO) and is_repaid
    return clause.has(Ask, Do.SHOW, Metric, Mod.LEFT) and (
        is_owed or is_of_someone or is_of_anyone or clause.has(*LOANS)
    )
