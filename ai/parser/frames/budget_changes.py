"""Moving money between budgets, and what is said of a budget right after it was set or shown."""

from ai.intents import Intent
from ai.intents.entries import Undo
from ai.intents.plans import RemoveBudget, SetBudget, ShowBudgets
from ai.parser.clause import Clause
from ai.parser.cues import AMOUNT, CATEGORY, CATEGORY_NAME, Ask, Did, Do, Doubt, Every, Link, Mod, Noun, Owe, Ref, Talk
from ai.parser.grammar.allowances import STEPPING, allowance, budgeted, monthly
from ai.parser.grammar.doubts import is_order
from ai.parser.grammar.mentions import ACCOUNT_WORDS
from ai.parser.grammar.targets import recent
from ai.parser.marking.words import Word

_OTHER_BUSINESS = (Did.PAID, Did.BOUGHT, Did.LENT, Did.BORROWED, Noun.BUDGET, *ACCOUNT_WORDS)
_UP_TO = (Link.TO, Link.ON, Link.BY, Mod.IS)
_CORRECTING = (Talk.NO, Talk.SORRY, Mod.MEANT)


def move(clause: Clause) -> tuple[SetBudget, SetBudget] | None:
    """ "Move 200 from food to transport", unless that is the sum of an entry to be filed anew."""
    source, amount = next((word for word in clause if word.follows(Link.FROM)), None), clause.amount
    verbs = (Did.MOVED, Did.PUT, Do.ADD) if clause.has(Noun.BUDGET) else (Did.MOVED,)
    is_bare = clause.only(*verbs, Did.GOT, Do.SUBTRACT, AMOUNT, Noun.BUDGET, CATEGORY)
    if not (source and amount and clause.has(*verbs) and is_bare):
        return None
    names = clause.since(source).without(Noun.BUDGET).all(CATEGORY if clause.has(Noun.BUDGET) else CATEGORY_NAME)
    is_an_entrys = not clause.has(Noun.BUDGET) and recent(clause.of(clause.all(AMOUNT)))
    if len(names) != 2 or is_an_entrys:
        return None
    giver, taker = (budgeted(clause.of([name])) for name in names)
    return (
        SetBudget(category=giver, change=-amount, currency=clause.currency),
        SetBudget(category=taker, change=amount, currency=clause.currency),
    )


def removal_of_several(clause: Clause) -> tuple[RemoveBudget, ...] | None:
    if not (clause.has(Do.DELETE) and clause.has(Noun.BUDGET) and clause.only(Do.DELETE, Noun.BUDGET, CATEGORY_NAME)):
        return None
    names = dict.fromkeys(word[CATEGORY_NAME] for word in clause.all(CATEGORY_NAME))
    return tuple(RemoveBudget(category=name) for name in names) if len(names) > 1 else None


def amendment(clause: Clause) -> Intent | tuple[Intent, ...] | None:
    """Of the budget just set: "no, for groceries", "same for transport", "that's per week", "no, by 300"."""
    last = clause.context.dialogue.last
    if not isinstance(last, SetBudget) or clause.context.about:
        return None
    if clause.has(AMOUNT):
        return _other_sum(clause, last)
    if last.amount and clause.has(Every) and clause.only(Every, Do.SET, Mod.MEANT):
        return last.model_copy(update={"amount": monthly(last.amount, clause)})
    if clause.has(Do.DELETE) and clause.has(CATEGORY_NAME) and clause.only(Do.DELETE, CATEGORY_NAME, Mod.MEANT):
        return None if recent(clause) else RemoveBudget(category=budgeted(clause))
    is_named = clause.has(CATEGORY_NAME) or clause.via(Link.FOR, Link.TO).has(CATEGORY)
    if not (is_named and clause.only(CATEGORY, Noun.BUDGET, Do.SET, Mod.MEANT)):
        return None
    other = last.model_copy(update={"category": budgeted(clause)})
    if clause.has(*_CORRECTING, Link.NOT):
        was_one_of_several = len(clause.previous().all(AMOUNT)) > 1  # An undo would take them all back.
        return None if was_one_of_several else (Undo(), other)
    return other if clause.has(Ref.SAME, Ref.AGAIN) else None


def adjustment(clause: Clause) -> SetBudget | None:
    """Right after a budget, a sum that "it" is made, raised or moved to, whatever the verb and the chatter."""
    last, amount = clause.context.dialogue.last, clause.first(AMOUNT)
    if amount is None or not isinstance(last, SetBudget | ShowBudgets) or clause.has(Doubt.CONDITION, Ask.MARK):
        return None
    if _is_an_order_about_a_category(clause):
        return allowance(clause, budgeted(clause))
    before = (word for word in clause.before(amount) if word.has(Ref) or not word.has(*_UP_TO, Talk.FILLER))
    lead = clause.of(list(before)[-2:])
    verb = next((word for word in lead if _is_said_of_it(lead, word)), None)
    if verb is None or clause.piece(amount).has(*_OTHER_BUSINESS):
        return None
    return allowance(clause.of([verb, *clause.between(verb, amount), amount]), last.category)


def _other_sum(clause: Clause, last: SetBudget) -> Intent | tuple[Intent, ...] | None:
    """After "raise it by 500", "no, 300" is by how much, and "no, to 2500" is not."""
    if not (clause.amount and clause.has(*_CORRECTING, Do.SET) and clause.only(AMOUNT, Every, Mod.MEANT, Do.SET)):
        return None
    if last.change and not (clause.via(Link.TO) or clause.has(Do.SET)):
        size, steps = monthly(clause.amount, clause), move(clause.previous()) or [last]
        return Undo(), *(one.model_copy(update={"change": size.copy_sign(one.change or 0)}) for one in steps)
    return allowance(clause, last.category) if clause.has(Every) else None


def _is_an_order_about_a_category(clause: Clause) -> bool:
    """As "make food 2500" and "take 100 off transport" are."""
    verbs = (Do.SET, *STEPPING, *([Did.GOT] if clause.has(Link.OFF) else []))
    is_bare = clause.only(AMOUNT, CATEGORY_NAME, Every, *verbs)
    return is_bare and clause.has(CATEGORY_NAME) and clause.has(*verbs) and is_order(clause)


def _is_said_of_it(lead: Clause, word: Word) -> bool:
    """As "raise it", "خليها", "revise the same to" and "طلعها ل" are."""
    following, rest = lead.beside(word, 1), lead.after(word)
    if word.has(*STEPPING) or (word.has(Do.SET) and following.has(Ref.IT)):
        return rest.only(Owe.TO_ME)  # "عليها"
    is_linked = following.has(*_UP_TO) or (following.has(AMOUNT) and following.follows(Link.TO))
    is_it = word.has(Ref.IT, Ref.SAME) or lead.sentence.text(word.start).endswith("ها")
    return is_it and not rest and (is_linked or word.has(Do.SET, Do.CREATE))
