"""What ends a debt or takes one back, and would otherwise pass for a correction, a question or a thing to forget."""

from ai.intents import Intent
from ai.intents.debts import RecordDebt, SplitBill
from ai.intents.entries import DeleteEntry
from ai.parser.clause import Clause
from ai.parser.cues import AMOUNT, DATE, DEBTOR, UNKNOWN, Ask, Did, Do, Doubt, Link, Mod, Noun, Owe, Ref, Talk, Who
from ai.parser.frames.debts import debt
from ai.parser.grammar.deals import RETURNING, TO_ME, owed_by
from ai.parser.grammar.doubts import is_order
from ai.parser.grammar.parties import LOANS

_THE_DEBT = (Noun.LOAN, Noun.MONEY, Noun.ACCOUNT, Owe)
_PAYING = (*RETURNING, Did.PAID, Did.RECEIVED)
_OPPOSITES = {"lent": "borrowed", "borrowed": "lent", "they_owe": "user_owes", "user_owes": "they_owe"}
_TERSE = 3  # a verb, a name and a sum


def called_off(clause: Clause) -> RecordDebt | None:
    """ "Forget Omar's debt" forgives it. "Close Omar's account" and "clear his debt" do not say how it ended."""
    verb = clause.opens_with(Do.FORGET, Do.CLOSE, Do.DELETE) if clause.context.debts else None
    if not verb or (verb.has(Do.DELETE) and (_is_taken_back(clause) or not clause.says("clearing"))):
        return None
    what = clause.after(verb)
    person = what.get(DEBTOR) or clause.context.dialogue.person
    is_a_debt = what.has(*_THE_DEBT) if what.has(DEBTOR) else what.has(Noun.LOAN) and not what.has(Ref.ALL)
    if not (is_a_debt and what.only(*_THE_DEBT, DEBTOR, Ask.WHAT) and (owed := owed_by(person, clause))):
        return None
    if verb.has(Do.FORGET):
        return RecordDebt(direction="forgiven", person=person, in_full=True)
    return RecordDebt(direction="they_owe" if owed.minor > 0 else "user_owes", person=person, left=0)


def how_it_ended(clause: Clause) -> RecordDebt | None:
    """The answer to "repaid, or forgiven?"."""
    question = clause.context.dialogue.question
    if not (question and question.field == "direction" and isinstance(waiting := question.intent, RecordDebt)):
        return None
    is_bare = clause.only(*_PAYING, Did.FORGAVE, DEBTOR, Mod.BACK, Noun.MONEY, Noun.LOAN)
    if not (is_bare and clause.has(Did) and clause.get(DEBTOR) in (None, waiting.person)):
        return None
    repaid = "repaid_by_them" if waiting.direction == "they_owe" else "repaid_by_user"
    return waiting.model_copy(update={"direction": "forgiven" if clause.has(Did.FORGAVE) else repaid, "answers": True})


def outright(clause: Clause) -> Intent | tuple[Intent, ...] | None:
    """ "Lent Mark 500", "no, I borrowed it", or a debt's end with no sum."""
    if reversal := _reversed(clause):
        return reversal
    if clause.has(AMOUNT, *LOANS):
        return _the_other_way(clause) or (debt(clause) if _is_plain(clause) else None)
    if not clause.context.debts or clause.has(Mod.MEANT):
        return None
    if _is_taken_back(clause):
        return DeleteEntry()
    clause = _without_its_reason(clause)
    is_ended = clause.has(*RETURNING, *TO_ME, Did.FORGAVE, Owe.NOTHING, Owe.NO_MORE)
    is_of_a_debtor = clause.has(Did, Ref.ALL) and clause.has(DEBTOR)
    return _paid_by_all(clause) or (debt(clause) if is_ended or is_of_a_debtor else None)


def _without_its_reason(clause: Clause) -> Clause:
    """In "دينا مش هتدفع خلاص سامحتها", the paying is denied, and not the forgiving."""
    verb = clause.first(Did.FORGAVE)
    denial = clause.before(verb).first(Doubt.NEGATION) if verb else None
    if denial is None or (unpaid := clause.beside(denial, 1)) is verb or not unpaid.has(Doubt.SOMEONE_ELSE):
        return clause
    return clause.of(word for word in clause if word not in (denial, unpaid))


def _is_plain(clause: Clause) -> bool:
    """Only a verb, a name and a sum, or a repayment that opens with its verb or its debtor."""
    if len(clause.all(AMOUNT)) != 1 or clause.has(Mod.MEANT, Mod.WAS, Link.NOT, Talk.SORRY, Do.ADD, Did.SPLIT):
        return False
    if len(clause) == _TERSE and clause.has(*LOANS, Owe, Did.FORGAVE):
        return clause.words[-1].has(AMOUNT) and not clause.has(Talk, Mod)
    is_repaid = clause.has(DEBTOR) and clause.of(clause.words[:2]).has(*RETURNING, *TO_ME)
    return is_repaid and clause.head.has(DEBTOR, Did) and not clause.context.about


def _is_taken_back(clause: Clause) -> bool:
    """ "Delete Omar's loan", right after it was saved."""
    last = clause.context.dialogue.last
    is_just_saved = isinstance(last, RecordDebt) and clause.get(DEBTOR) in (None, last.person)
    is_deleted = clause.opens_with(Do.DELETE) is not None and not clause.has(Did.FORGAVE)
    return is_just_saved and is_deleted and clause.has(Noun.LOAN, DEBTOR) and is_order(clause)


def _reversed(clause: Clause) -> tuple[Intent, ...] | None:
    """ "The other way round", right after a loan."""
    last = clause.context.dialogue.last
    if not (isinstance(last, RecordDebt) and last.direction in _OPPOSITES and (said := clause.around("reversed"))):
        return None
    lead, rest = said
    is_the_same = clause.amount in (None, last.amount) and clause.get(DEBTOR) in (None, last.person)
    is_of_the_loan = rest.has(Did, Owe) or not rest.has(UNKNOWN, Who.RELATIVE)  # "بالعكس ده راجل محترم" is not.
    is_meant = lead.only(Did.SAID) and not any(word.has(Link.NOT, Doubt, Ask.MARK) for word in clause)
    if not (is_the_same and is_of_the_loan and is_meant) or clause.context.about:
        return None
    return DeleteEntry(), last.model_copy(update={"direction": _OPPOSITES[last.direction]})


def _the_other_way(clause: Clause) -> tuple[Intent, ...] | None:
    """ "No, I lent it to her", right after a borrowing."""
    last = clause.context.dialogue.last
    if not isinstance(last, RecordDebt) or not clause.has(Talk.NO, Talk.SORRY, Mod.MEANT) or clause.context.about:
        return None
    told = debt(clause.without(Talk.NO, Talk.SORRY, Mod.MEANT))
    if not isinstance(told, RecordDebt) or {told.direction, last.direction} != {"lent", "borrowed"}:
        return None
    is_the_same = (told.person, told.amount) == (last.person, last.amount) and not (told.date or clause.has(Ref.AGAIN))
    if not (is_the_same or clause.has(Talk.NO, Mod.MEANT)):
        return None
    return DeleteEntry(), last.model_copy(update=told.model_dump(exclude_defaults=True))


def _paid_by_all(clause: Clause) -> tuple[Intent, ...]:
    """ "Omar and Sara paid", or after a split, "everyone paid me back"."""
    verb, last = clause.first(*_PAYING), clause.context.dialogue.last
    if not verb or clause.has(Ask) or not clause.after(verb).only(Mod.BACK, Noun.MONEY, Noun.SHARE, DATE):
        return ()
    payers = clause.before(verb)
    named = [word[DEBTOR] for word in payers.all(DEBTOR)]
    if not named and payers.has(Ref.ALL, Ref.BOTH, Ref.THEY) and isinstance(last, SplitBill):
        named = list(last.people)
    elif not named and payers.has(Ref.ALL, Ref.BOTH) and verb.has(*TO_ME):
        circles = [term.phrase for term in clause.context.terms if term.value == "gamiya"]
        named = [held.name for held in clause.context.debts if held.balance.minor > 0 and held.name not in circles]
    if len(named) < 2 or not payers.only(DEBTOR):
        return ()
    return tuple(RecordDebt(direction="repaid_by_them", person=name, in_full=True, date=clause.date) for name in named)
