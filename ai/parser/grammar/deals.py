"""What passed between the user and someone: who it was, who did it, and which way the money went."""

from dataclasses import dataclass
from functools import cached_property

from ai.intents.debts import RecordDebt, ShowDebts, SplitBill
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    DEBTOR,
    UNKNOWN,
    Ask,
    Did,
    Doubt,
    Figure,
    Link,
    Mod,
    Noun,
    Owe,
    Pause,
    Ref,
    Type,
)
from ai.parser.grammar.doers import subject
from ai.parser.grammar.doubts import doubt
from ai.parser.grammar.gist import gist
from ai.parser.grammar.mentions import ACCOUNT_WORDS
from ai.parser.grammar.parties import LOANS, SOMEONE, names, protagonist, stranger, with_names_placed
from ai.parser.marking.inflections import plain_cues
from ai.parser.marking.words import NOTHING, Word
from storage.money import Money

RETURNING = (Did.RETURNED, Did.RETURNED_TO_ME, Did.SETTLED, Did.THEY_PAID)
TO_ME = (Did.RECEIVED, Did.RETURNED_TO_ME, Did.LENT_ME)

_TAKING = (Did.GOT, Did.EARNED, Did.BORROWED, Did.THEY_BORROWED, Did.COST, Did.REFUNDED)
# "بعت" may be "sent" even where it reads as "sold", and a refund goes either way.
_GIVING = (Did.GAVE, Did.PAID, Did.MOVED, Did.LENT, Did.BOUGHT, Did.SOLD, Did.REFUNDED, *RETURNING)
_ENDING = (Did.FORGAVE, Owe.NOTHING, Owe.NO_MORE)
_THIRD_PERSON = (Did.THEY_PAID, Did.THEY_BORROWED, Did.COST)


@dataclass(frozen=True)
class Deal:
    """`whole` holds all the chatter, and `told` only the deal. `verb` may be a noun, or the sum, where it has none."""

    whole: Clause
    told: Clause
    verb: Word

    @classmethod
    def read(cls, clause: Clause) -> "Deal":
        whole = with_names_placed(clause)
        verb = _verb(whole)
        if verb is NOTHING:
            return cls(whole, whole, verb)
        # In "got my money back", the second verb is no new thought.
        return cls(whole, gist(whole, whole.piece(verb).after(verb).first(Did.REFUNDED) or verb), verb)

    @property
    def is_a_deed(self) -> bool:
        return self.verb.has(*TO_ME, *_TAKING, *_GIVING)

    @cached_property
    def person(self) -> str | None:
        """The one named, else the one spoken of before, else an unknown word."""
        is_pointed_at = self._is_pointed_at
        near = self.told.until(Link.UNTIL, *([Link.FOR] if self.told.until(AMOUNT).has(Ref.THEM) else []))
        if named := _next_in_a_list(self.told) or names(near if is_pointed_at else self.told):
            return named[0]
        hero = protagonist(self.whole.before(self.verb)) or (self._earlier.person if self._earlier else None)
        if is_pointed_at:
            return hero or self.whole.context.dialogue.person
        return stranger(near) or hero or next(iter(names(self.whole)), None)

    @cached_property
    def balance(self) -> Money | None:
        return owed_by(self.person, self.whole)

    @property
    def owed(self) -> int:
        """Above zero if they owe the user, and below if the user owes them."""
        if self._earlier and self._earlier.person == self.person and not self.balance:
            return -1 if self._earlier.came_in else 1
        return self.balance.minor if self.balance else 0

    @cached_property
    def _earlier(self) -> "Deal | None":
        """A loan that the same message has told of, and that is not in the books yet."""
        story = self.whole.of(self.whole.message[: max(self.verb.index, 0)]).until(*RETURNING, Owe, Did.PAID)
        loan, amount = story.first(*LOANS), story.first(AMOUNT)
        return Deal.read(story.piece(loan)) if loan and amount and not self.verb.has(*LOANS) else None

    @cached_property
    def is_theirs(self) -> bool:
        """Whether they did it. In "عمر سلفته" and "سارة رجعتلها", the one named first is the verb's object."""
        told, verb = self.told, self.verb
        if verb.has(Ref.THEM) or (verb.has(Ref.IT) and verb.has(Did.LENT, Did.GAVE)):
            return len(names(told)) > 1
        is_taken_from_me = verb.has(*_TAKING) and told.beside(verb, 1).has(Ref.ME)
        if is_taken_from_me or subject(told.of(word for word in told if word is verb or not word.has(Did))):
            return True
        is_the_users = told.beside(verb, -1).has(Ref.ME) or told.via(Link.TO).has(*SOMEONE)
        return verb.has(*_THIRD_PERSON) and not is_the_users

    @property
    def came_in(self) -> bool:
        """A preposition on their name tells more than the verb: "داينت من حيدر", "سددت اللي عليا لطارق"."""
        sources = self.told.via(Link.FROM, Link.OFF)
        if not self.is_theirs and (sources.has(*SOMEONE) or self.told.via(Link.TO).has(DEBTOR)):
            return sources.has(*SOMEONE)
        is_given = self.verb.has(*_GIVING) and not (self.verb.has(*_TAKING) and sources)
        return self.verb.has(*TO_ME) or is_given == self.is_theirs

    @property
    def lessens_the_debt(self) -> bool:
        return self.owed > 0 if self.came_in else self.owed < 0

    @property
    def is_with_someone(self) -> bool:
        """A shop that gives money back makes a refund, so an unknown word is a person only if it stands alone."""
        stands_alone = 1 in (self.told.strays, self.told.before(self.verb).strays)
        is_a_stranger = stands_alone and not self.verb.has(Did.REFUNDED, Did.RETURNED)
        return bool(self.owed) or self.whole.has(*SOMEONE) or is_a_stranger

    @property
    def is_between_others(self) -> bool:
        """As "Tom borrowed from the bank" and "عمر سلف خالد" are."""
        told, verb = self.told, self.verb
        doer, rest = told.of(word for word in told.before(verb) if not word.via), told.after(verb)
        has_a_doer = doer.has(*SOMEONE) or (self.is_theirs and doer.has(UNKNOWN))
        is_the_users = verb.has(*TO_ME) or rest.has(Ref.ME) or (verb.has(Did) and not self.is_theirs)
        if not has_a_doer or is_the_users or told.has(Figure.EACH):
            return False
        has_a_bank = verb.has(*LOANS, Owe) and rest.has(*ACCOUNT_WORDS) and not rest.has(Type.CASH)
        return has_a_bank or verb.has(Did.LENT) or bool(set(names(rest)) - {self.person})

    @cached_property
    def owing(self) -> Owe | None:
        """Who is said to owe. The sum may stand in the middle of the phrase: "ليا 500 عند احمد"."""
        if self.verb.has(Owe.SUBJECT) and self.told.before(self.verb).has(*SOMEONE):
            return Owe.TO_ME
        amount = self.told.first(AMOUNT) or NOTHING
        around = [self.told.beside(amount, step) for step in (-1, 1)]
        is_parted = NOTHING not in around and not self.told.has(Did)
        cues = (*self.verb.marks, *(plain_cues(self.told.of(around).text) if is_parted else ()))
        return next((cue for cue in (Owe.TO_ME, Owe.BY_ME) if cue in cues), None)

    @property
    def is_doubted(self) -> bool:
        """Here someone else's deed is no doubt, "أطلب فهد" is no request, and a debt's end may be said with a "not"."""
        verb = self.verb
        told = self.told.of(word for word in self.told if word is verb or not word.has(Doubt.SOMEONE_ELSE, Noun.SHARE))
        if told.has(Ask.MARK) or self.whole.head.has(Ask.WHETHER, Mod.IS) or verb.follows(Link.TO):
            return True
        if verb.has(Owe, Did.FORGAVE) or self.owing:
            lead = told.of(word for word in told.until(AMOUNT) if word is not verb)
            is_denied = told.beside(verb, -1).has(Doubt.NEGATION)
            return is_denied or lead.without(CATEGORY, Ask.WHY).has(Doubt, Ask)  # "ليه" is "why", and "he has".
        is_only_intended = verb.has(Doubt.PLAN) and not told.has(AMOUNT)  # "did Omar pay"
        reason = doubt(told)
        return is_only_intended or (
            told.has(Doubt.PRICE) if reason == "price" else reason not in (None, "someone_else")
        )

    @property
    def _is_pointed_at(self) -> bool:
        """By "him", or as a verb with no subject implies someone."""
        told, verb = self.told, self.verb
        if told.has(Ref.THEM) or (verb.has(Ref.IT) and verb.has(*LOANS, Did.GAVE, Did.FORGAVE)):
            return True
        is_implied = verb.has(Did.RETURNED_TO_ME, Did.LENT_ME, Did.THEY_PAID, Did.THEY_BORROWED)
        is_rest = told.has(Ref.AGAIN, Ref.FROM_IT, Mod.LEFT, Mod.HALF)
        is_of_the_debt = told.has(Mod.BACK, *_ENDING) and not told.has(CATEGORY)
        is_the_topic = is_talk_of_debts(told) or self._earlier is not None
        is_more = is_the_topic and (is_rest or is_of_the_debt or _is_of_the_last_debt(told))
        return (is_implied or is_more) and not told.before(verb).has(UNKNOWN)


def is_talk_of_debts(clause: Clause) -> bool:
    return isinstance(clause.context.dialogue.last, RecordDebt | ShowDebts | SplitBill)


def owed_by(person: str | None, clause: Clause) -> Money | None:
    """The balance of their open debt."""
    return next((debt.balance for debt in clause.context.debts if debt.name == person and debt.balance), None)


def _next_in_a_list(told: Clause) -> list[str]:
    """Sara, in the second clause of "Tom paid 100 and Sara 150", which repeats Tom with the verb."""
    amount = told.first(AMOUNT)
    own = told.piece(amount).without(Link.AND, Pause) if amount else told
    return names(own) if len(own) == 2 and own.head.has(DEBTOR) and not own.head.follows(Link.TO) else []


def _is_of_the_last_debt(told: Clause) -> bool:
    """ "Still owes 200" of one who owes the user, or "paid off the loan" of one whom the user owes."""
    balance = owed_by(told.context.dialogue.person, told)
    signs = () if not balance else (Owe.TO_ME,) if balance.minor > 0 else (Owe.BY_ME, Did.RETURNED, Did.SETTLED)
    return told.has(*signs) and told.only(*signs, AMOUNT, Noun.MONEY, Noun.LOAN)


def _verb(clause: Clause) -> Word:
    """The word that tells of a debt, or else the deed nearest before the sum."""
    if plain := clause.first(*LOANS, *_ENDING):
        return plain
    deeds, amount = clause.all(*TO_ME, *_TAKING, *_GIVING), clause.first(AMOUNT)
    near = clause.piece(amount) if amount else clause
    if near.has(Owe) and not any(word in deeds and not word.follows(Link.FROM) for word in near):
        return near.all(Owe)[0]
    earlier = [word for word in deeds if amount and word.index < amount.index]
    return next(
        iter([*near.all(*TO_ME), *earlier[-1:], *deeds, *clause.all(Owe, Noun.LOAN, Mod.BACK, AMOUNT)]), NOTHING
    )
