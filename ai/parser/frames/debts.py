"""Loans and repayments: which way the money passed, and what it is called or what was owed, give the direction."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from ai.intents import Intent
from ai.intents.debts import Direction, RecordDebt, ShowDebts, SplitBill
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CURRENCY,
    DATE,
    DEBTOR,
    INCOME,
    OWN_ACCOUNT,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Figure,
    Link,
    Mod,
    Noun,
    Owe,
    Ref,
    Type,
)
from ai.parser.doubts import doubt, subject
from ai.parser.frames.entries import refusal
from ai.parser.gist import gist
from ai.parser.inflections import plain_cues
from ai.parser.mentions import ACCOUNT_WORDS, paid_with
from ai.parser.notes import note
from ai.parser.parties import LOANS, SOMEONE, balance_with, names, protagonist, stranger, with_names_placed
from ai.parser.words import NOTHING, Word
from storage.money import Money

RETURNING = (Did.RETURNED, Did.RETURNED_TO_ME, Did.SETTLED, Did.THEY_PAID)

_TO_ME = (Did.RECEIVED, Did.RETURNED_TO_ME, Did.LENT_ME)
_TAKING = (Did.GOT, Did.EARNED, Did.BORROWED, Did.THEY_BORROWED, Did.COST, Did.REFUNDED)
_GIVING = (Did.GAVE, Did.PAID, Did.MOVED, Did.LENT, Did.BOUGHT, Did.SOLD, *RETURNING)  # "بعت" is "sold" and "sent".
_THIRD_PERSON = (Did.THEY_PAID, Did.THEY_BORROWED, Did.COST)
_SIGNS = (*LOANS, *RETURNING, Did.FORGAVE, Noun.LOAN, Owe, Mod.BACK, Mod.HAS, *SOMEONE)
_ALL_OF_IT = (Ref.ALL, Mod.LEFT, Do.MORE, Noun.DATA)  # The last two are "the rest" and "everything".
_WHAT_WAS_OWED = (*_ALL_OF_IT, Mod.PART, Noun.MONEY, Noun.LOAN, Noun.SHARE, Noun.AMOUNT, Noun.ACCOUNT, Owe)
_OF_A_DEBT = (Owe, Noun.LOAN, Noun.SHARE)
_MOST_STRAYS = 4


def debt(clause: Clause) -> Intent | tuple[Intent, ...] | None:
    if not (clause.has(*_SIGNS) or is_talk_of_debts(clause) or (clause.has(Ref.THEM) and clause.context.debts)):
        return None
    whole = with_names_placed(clause)
    deal = _Deal(whole, _verb(whole))
    if (direction := deal.direction) is None or deal.is_doubted or deal.told.strays > _MOST_STRAYS:
        return None
    told = deal.told
    is_lessened = direction in ("repaid_by_them", "repaid_by_user", "forgiven")
    record = RecordDebt(
        direction=direction,
        person=deal.person,
        amount=told.amount or (deal.half if is_lessened else None),
        currency=told.currency,
        in_full=is_lessened and not told.has(AMOUNT, Mod.PART, Mod.HALF),
        date=told.until(Owe.TILL_LATER, Link.UNTIL).date or whole.before(told.head).date,
        account=paid_with(told) if told.has(*ACCOUNT_WORDS) else None,
        note=note(told.of(told.all(CATEGORY))),
    )
    each = names(whole) if whole.has(Figure.EACH) else []
    return refusal(told) or tuple(record.model_copy(update={"person": name}) for name in each) or record


def settlement(clause: Clause) -> Intent | tuple[Intent, ...] | None:
    """A debt's end has no sum, and would otherwise pass for a correction or a question."""
    is_ended = clause.has(*RETURNING, *_TO_ME, Did.FORGAVE, Owe.NOTHING) or (clause.has(Did) and clause.has(DEBTOR))
    return debt(clause) if is_ended and clause.context.debts and not clause.has(AMOUNT, *LOANS, Mod.MEANT) else None


def is_talk_of_debts(clause: Clause) -> bool:
    return isinstance(clause.context.dialogue.last, RecordDebt | ShowDebts | SplitBill)


def _verb(clause: Clause) -> Word:
    """The word that tells of a debt, or else the deed nearest before the sum."""
    if plain := clause.first(*LOANS, Did.FORGAVE, Owe.NOTHING):
        return plain
    deeds = clause.all(*_TO_ME, *_TAKING, *_GIVING)
    amount = clause.first(AMOUNT)
    near = clause.piece(amount) if amount else clause
    earlier = [word for word in deeds if amount and word.index < amount.index]
    if near.has(Owe) and not any(word in deeds for word in near):
        return near.all(Owe)[0]
    return next(iter([*earlier[-1:], *deeds, *clause.all(Owe, Noun.LOAN, Mod.BACK, AMOUNT)]), NOTHING)


@dataclass(frozen=True)
class _Deal:
    """What passed between the user and someone. `whole` holds all the chatter, and `told` only the deal."""

    whole: Clause
    verb: Word

    @cached_property
    def told(self) -> Clause:
        return gist(self.whole, self.verb) if self.verb is not NOTHING else self.whole

    @cached_property
    def person(self) -> str | None:
        """The one named, else the one spoken of before, else an unknown word."""
        if named := names(self.told.until(Link.UNTIL) if self._is_pointed_at else self.told):
            return named[0]
        story = self.whole.before(self.verb)
        hero = protagonist(story)
        if self._is_pointed_at:
            return hero or self.whole.context.dialogue.person
        return stranger(self.told.until(Link.UNTIL)) or hero or next(iter(names(self.whole)), None)

    @cached_property
    def owed(self) -> int:
        return balance_with(self.whole, self.person)

    @property
    def half(self) -> Decimal | None:
        debts = (debt.balance for debt in self.whole.context.debts if debt.name == self.person and debt.balance)
        owed = next(debts, None) if self.told.has(Mod.HALF) else None
        return Money(abs(owed.minor) // 2, owed.currency).amount or None if owed else None

    @property
    def is_doubted(self) -> bool:
        """Here someone else's deed is no doubt, "أطلب فهد" is no request, and a debt's end may be said with a "not"."""
        told = self.told.of(
            word for word in self.told if word is self.verb or not word.has(Doubt.SOMEONE_ELSE, Noun.SHARE)
        )
        if told.has(Ask.MARK) or self.whole.head.has(Ask.WHETHER) or self.verb.follows(Link.TO):
            return True
        if self.verb.has(Owe, Did.FORGAVE) or self._parted_owing:
            lead = told.of(word for word in told.until(AMOUNT) if word is not self.verb)
            return lead.without(CATEGORY, Ask.WHY).has(Doubt, Ask)  # "ليه" is "why", and "he has".
        is_only_intended = self.verb.has(Doubt.PLAN) and not self.told.has(AMOUNT)  # "did Omar pay"
        return is_only_intended or doubt(told) not in (None, "someone_else")

    @property
    def direction(self) -> Direction | None:
        if self.verb.has(Did.FORGAVE):
            return "forgiven" if self.owed and self.told.strays < 2 else None
        if self.verb.has(Owe.NOTHING):
            return self._towards_even if self.owed else None
        if self._is_between_others:
            return None
        if self.verb.has(*LOANS):
            return None if self._is_a_price else "borrowed" if self._came_in else "lent"
        if self.person is None:
            return self._loan() if self.verb.has(Did.GAVE) else None
        if self.owed and self.told.has(AMOUNT) and self._is_off_the_debt:
            return self._towards_even
        if self.verb.has(*_TO_ME, *_TAKING, *_GIVING):
            return self._repayment() or self._advance() or self._loan()
        return self._with_no_deed() if self.told.has(AMOUNT) else None

    # Who did what.

    @cached_property
    def _is_theirs(self) -> bool:
        """In "عمر سلفته" and "سارة رجعتلها", the one named first is the verb's object."""
        verb = self.verb
        if verb.has(Ref.THEM) or (verb.has(Ref.IT) and verb.has(Did.LENT, Did.GAVE)):
            return len(names(self.told)) > 1
        deed = self.told.of(word for word in self.told if word is verb or not word.has(Did))
        if subject(deed) is not None or (verb.has(*_TAKING) and self.told.beside(verb, 1).has(Ref.ME)):
            return True
        is_the_users = self.told.beside(verb, -1).has(Ref.ME) or self.told.via(Link.TO).has(*SOMEONE)
        return verb.has(*_THIRD_PERSON) and not is_the_users

    @property
    def _came_in(self) -> bool:
        if self.verb.has(*_TO_ME):
            return True
        if self.verb.has(Did.LENT) and self.told.via(Link.FROM).has(*SOMEONE):  # "داينت من حيدر"
            return True
        is_given = self.verb.has(*_GIVING) and not (self.verb.has(*_TAKING) and self.told.via(Link.FROM))
        return is_given == self._is_theirs

    @property
    def _is_pointed_at(self) -> bool:
        """By "him", or as a verb with no subject implies someone."""
        is_implied = self.verb.has(Did.RETURNED_TO_ME, Did.LENT_ME, Did.THEY_PAID, Did.THEY_BORROWED)
        is_more = self.told.has(Ref.AGAIN, Ref.FROM_IT, Mod.LEFT) and is_talk_of_debts(self.told)
        has_a_pronoun = self.told.has(Ref.THEM) or (
            self.verb.has(Ref.IT) and self.verb.has(*LOANS, Did.GAVE, Did.FORGAVE)
        )
        return has_a_pronoun or ((is_implied or is_more) and not self.told.before(self.verb).has(UNKNOWN))

    @property
    def _is_a_price(self) -> bool:
        """Whether the sum is that of a later deed: "استلفت من بابا وجبت غسالة ب 9000"."""
        between = self.told.after(self.verb).until(AMOUNT)
        return self.told.has(AMOUNT) and between.has(Did) and between.has(CATEGORY)

    @property
    def _is_between_others(self) -> bool:
        """As "Tom borrowed from the bank" and "عمر سلف خالد" are."""
        lead = self.told.before(self.verb)
        doer = lead.of(word for word in lead if not word.via)
        if not (doer.has(*SOMEONE) or (self._is_theirs and doer.has(UNKNOWN))) or self.told.has(Figure.EACH):
            return False
        if (
            self.verb.has(*_TO_ME)
            or self.told.after(self.verb).has(Ref.ME)
            or (self.verb.has(Did) and not self._is_theirs)
        ):
            return False
        rest = self.told.after(self.verb)
        has_a_bank = self.verb.has(*LOANS, Owe) and rest.has(*ACCOUNT_WORDS) and not rest.has(Type.CASH)
        return has_a_bank or bool(set(names(rest)) - {self.person}) or self.verb.has(Did.LENT)

    # A deed that may be of a debt, or a plain entry.

    def _advance(self) -> Direction | None:
        """A payment that ends in "he'll pay me back", "she owes me" or "I owe her"."""
        remarks = self.whole.after(self.told.words[-1])
        is_said_of_them = remarks.has(Owe.TO_ME, Owe.BY_ME) and remarks.has(Ref.THEM) and not remarks.has(AMOUNT)
        is_advanced = self.whole.has(Owe.TILL_LATER) or is_said_of_them
        if not is_advanced or self._is_said_to_be_back or not self.told.has(AMOUNT) or not self._is_with_someone:
            return None
        if self._came_in:
            return "user_owes" if self.verb.has(Did.PAID, Did.BOUGHT, Did.THEY_PAID) else "borrowed"
        return "lent"

    def _repayment(self) -> Direction | None:
        """Said to be one, or money that passes against an open debt for nothing that is named."""
        is_against_the_debt = self.owed > 0 if self._came_in else self.owed < 0
        if not self.told.has(AMOUNT):
            return self._repayment_in_full()
        if self.owed > 0 and self.verb.has(Did.RETURNED) and not self.told.via(Link.TO).has(*SOMEONE):
            return "repaid_by_them"  # "منى جات ورجعت 200"
        is_for_goods = self.told.after(self.verb).without(Did).has(CATEGORY, INCOME)
        if self._is_said_to_be_back:
            is_repaid = bool(self.owed) or (self._is_with_someone and not is_for_goods)
        else:
            is_of_the_debt = self.told.has(Noun.LOAN, Noun.SHARE, Owe) or (
                self.verb.has(*_TO_ME) and not self.told.has(INCOME)
            )
            is_repaid = is_against_the_debt and (is_of_the_debt or not is_for_goods)
        return None if not is_repaid else "repaid_by_them" if self._came_in else "repaid_by_user"

    def _repayment_in_full(self) -> Direction | None:
        """With no sum it must speak of the money, or of nothing else: "كريم رجع من السفر" repays nothing."""
        told = self.told
        is_named = told.has(*_WHAT_WAS_OWED) and not told.until(Ref.ALL, Noun.SHARE).has(CATEGORY, INCOME)
        is_of_money = is_named or (self.verb.has(Did.RETURNED_TO_ME, Did.SETTLED) and bool(self.owed))
        is_bare = told.only(Did, *SOMEONE, Mod.BACK, DATE, Do.SET, *ACCOUNT_WORDS)
        is_repaid = (
            self._is_said_to_be_back
            or self.verb.has(Did.PAID, Did.THEY_PAID, Did.REFUNDED)
            or told.has(*_WHAT_WAS_OWED)
        )
        if not ((is_of_money or is_bare) and is_repaid) or (self._is_theirs and self.verb.has(Did.EARNED)):
            return None
        if self.owed:
            return self._towards_even
        is_unknown_debt = self._is_said_to_be_back and self._is_with_someone
        return None if not is_unknown_debt else "repaid_by_them" if self._came_in else "repaid_by_user"

    def _loan(self) -> Direction | None:
        """Called one, or more of one that is open: "gave Tom 500 as a loan", "كريم خد كمان 200"."""
        is_with_someone = self._is_with_someone or self.person is None
        is_called_one = self._names_a_new_loan and is_with_someone
        is_more = self.told.has(Ref.AGAIN) and self.told.has(AMOUNT) and not self.told.has(CATEGORY, INCOME)
        if is_called_one or (is_more and (self.owed < 0 if self._came_in else self.owed > 0)):
            return "borrowed" if self._came_in else "lent"
        return None

    @property
    def _names_a_new_loan(self) -> bool:
        """ "A loan" does. "The loan", its instalment and what is paid for one do not."""
        loans = (word for word in self.whole.all(Noun.LOAN) if not word.follows(Link.FOR) and word.prefix != "ال")
        return any(loans) and not self.whole.has(Noun.INSTALMENT)

    @property
    def _towards_even(self) -> Direction:
        return "repaid_by_them" if self.owed > 0 else "repaid_by_user"

    @property
    def _is_said_to_be_back(self) -> bool:
        is_settled = self.verb.has(Did.SETTLED) and bool(self.owed)
        return self.verb.has(Did.RETURNED, Did.RETURNED_TO_ME) or self.told.has(Mod.BACK) or is_settled

    @property
    def _is_with_someone(self) -> bool:
        """A shop that gives money back makes a refund, so an unknown word is a person only if it is all there is."""
        is_a_stranger = 1 in (self.told.strays, self.told.before(self.verb).strays) and not self.verb.has(
            Did.REFUNDED, Did.RETURNED
        )
        return bool(self.owed) or self.whole.has(*SOMEONE) or is_a_stranger

    # A sum and a name, with no verb.

    def _with_no_deed(self) -> Direction | None:
        told = self.told
        if told.has(Type.CARD) or told.strays > 1 + told.has(*SOMEONE):
            return None
        if self.owed and told.has(Mod.BACK) and not told.has(CATEGORY, Owe):
            return self._towards_even
        if owing := self._owing():
            return owing
        if (
            told.has(Noun.LOAN)
            and not told.has(Noun.INSTALMENT)
            and ((told.has(*SOMEONE) and not told.strays) or self._is_terse)
        ):
            return "borrowed" if told.via(Link.FROM).has(*SOMEONE, UNKNOWN) else "lent"
        return self._one_more()

    @property
    def _is_off_the_debt(self) -> bool:
        """Whatever the verb: "100 of what he owes", "200 من حساب كريم", "a payment of 50", "200 from Omar"."""
        told = self.told
        if told.without(Noun.BILL).has(CATEGORY, INCOME) or told.has(Ref.AGAIN) or told.until(AMOUNT).has(Owe):
            return False
        parts = told.via(Link.OF, Link.FROM, Link.TOWARD, Link.OFF)
        is_a_part = any(
            told.of(told.message[word.index : word.index + 3]).has(*_OF_A_DEBT, Noun.ACCOUNT)
            and not word.has(OWN_ACCOUNT, Type)
            for word in parts.without(*SOMEONE)
        )
        is_their_way = told.via(Link.FROM if self.owed > 0 else Link.TO).has(DEBTOR) and not told.has(Owe, Noun.LOAN)
        return is_a_part or is_their_way or told.has(Do.SUBTRACT, Noun.BILL)

    def _owing(self) -> Direction | None:
        """ "Sam owes me 420", "عليا 300 لكريم", "على احمد 500"."""
        told, verb = self.told, self.verb
        if verb.has(Owe.SUBJECT) and told.before(verb).has(*SOMEONE):
            return "they_owe"
        if verb.has(Owe.TO_ME) or self._parted_owing is Owe.TO_ME:
            return "they_owe"
        is_on_me = told.via(Link.TO).has(*SOMEONE, UNKNOWN) and (told.head.has(Link.ON) or told.has(Mod.HAS))
        if verb.has(Owe.BY_ME) or self._parted_owing or (is_on_me and not told.has(CATEGORY)):
            return "user_owes"
        is_put_on_them = told.via(Link.ON).has(*SOMEONE) and told.only(*SOMEONE, AMOUNT, Noun.LOAN, Do.RECORD, Do.ADD)
        return ("lent" if told.has(Do.ADD) else "they_owe") if is_put_on_them else None

    @cached_property
    def _parted_owing(self) -> Owe | None:
        """A phrase with the sum in its middle: "ليا 500 عند احمد", "سارة ليها 500 عندي"."""
        amount = self.told.first(AMOUNT)
        if amount is None or self.told.has(Did):
            return None
        around = self.told.of(self.told.beside(amount, step) for step in (-1, 1))
        cues = plain_cues(around.text) if all(word is not NOTHING for word in around) else ()
        return next((cue for cue in cues if cue in (Owe.TO_ME, Owe.BY_ME)), None)

    @property
    def _is_terse(self) -> bool:
        return (
            self.told.strays == 1
            and self.told.only(UNKNOWN, Noun.LOAN, AMOUNT, DATE)
            and not self.verb.follows(Link.FOR)
        )

    def _one_more(self) -> Direction | None:
        """ "And 200 to Sam", right after a loan."""
        last, told = self.whole.context.dialogue.last, self.whole
        is_joined = told.head.opens_a_piece or told.has(Ref.AGAIN)
        is_bare = told.only(*SOMEONE, AMOUNT, CURRENCY) and told.has(*SOMEONE, Ref.AGAIN)
        return last.direction if isinstance(last, RecordDebt) and is_joined and is_bare else None
