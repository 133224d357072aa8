"""Money moved between the user's own accounts: withdrawals, deposits, top-ups and card repayments."""

from decimal import Decimal

from ai.intents.entries import RecordEntry
from ai.intents.talk import NotUnderstood
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    DATE,
    DEBTOR,
    INCOME,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Link,
    Mod,
    Noun,
    Ref,
    Topic,
    Type,
    Who,
)
from ai.parser.frames.entries import refusal
from ai.parser.grammar.days import entry_day
from ai.parser.grammar.doers import is_someone_elses, main_verb
from ai.parser.grammar.doubts import doubt
from ai.parser.grammar.mentions import ACCOUNT_WORDS, Mention, last_accounts, mentions, paid_with, pointed_at

Route = tuple[str | None, str | None]

_NO_WITHDRAWALS = (Did.DEPOSITED, Did.PUT, Did.MOVED, Did.COST, Did.BOUGHT, Did.ARRIVED, Mod.EMPTY, Topic.OTHER)
_TOWARD = (Link.TO, Link.IN, Link.ON, Link.FOR)


def transfer(clause: Clause) -> RecordEntry | NotUnderstood | None:
    if not clause.has(*ACCOUNT_WORDS, Did.WITHDREW, Did.DEPOSITED, Did.MOVED):
        return None
    clause = _without_comment(clause)
    wanted = clause.without(Doubt.WISH) if clause.has(Did.MOVED) else clause
    if doubt(wanted) or is_someone_elses(clause) or (not clause.has(AMOUNT) and clause.strays > 1):
        return None
    ends = _Ends(_from_the_deed(clause))
    route = ends.withdrawal() or ends.repayment() or ends.top_up() or ends.deposit() or ends.move()
    if route is None:
        return None
    if ends.source is None and (pointed := pointed_at(clause)) not in (None, route[1]):
        route = pointed, route[1]
    return refusal(clause) or RecordEntry(
        kind="transfer",
        amount=clause.amount or _all_of_it(clause, route),
        currency=clause.currency if clause.has(AMOUNT) else None,
        date=entry_day(clause),
        account=route[0],
        to_account=route[1],
    )


def once_more(clause: Clause) -> RecordEntry | None:
    """The last transfer again: "another 500", "كمان 500", "same again"."""
    last = clause.context.dialogue.last
    if not (isinstance(last, RecordEntry) and last.kind == "transfer") or clause.context.about:
        return None
    is_asked_for = (clause.has(Ref.SAME) or (clause.has(Ref.AGAIN) and clause.amount)) and clause.only(AMOUNT)
    again = {"amount": clause.amount or last.amount, "date": None, "fingerprint": None}
    return last.model_copy(update=again) if is_asked_for and not clause.has(Ask, Mod.WAS, Link.NOT) else None


def the_rest(clause: Clause) -> RecordEntry | None:
    """Of a card's debt, right after a part of it was repaid: "paid the rest from HSBC"."""
    is_the_rest = clause.has(Did.PAID, Did.SETTLED) and clause.has(Mod.LEFT, Do.MORE)
    if not is_the_rest or not clause.only(Did, Mod.LEFT, Do.MORE, *ACCOUNT_WORDS):
        return None
    source, target = last_accounts(clause.context)
    card = next((one for one in clause.context.accounts if one.name == target and one.type == "card"), None)
    if card is None or card.balance.minor >= 0:
        return None
    owed, paying = -card.balance, paid_with(clause.without(Type.CARD)) or source
    return RecordEntry(kind="transfer", amount=owed.amount, currency=owed.currency, account=paying, to_account=target)


def _all_of_it(clause: Clause, route: Route) -> Decimal | None:
    """What is owed on the card, in "paid the card in full", or else all that the source holds."""
    if not clause.has(Ref.ALL, Noun.DATA):
        return None
    source, target = ([held for held in clause.context.accounts if ref in (held.name, held.type)] for ref in route)
    is_a_card = len(target) == 1 and target[0].type == "card"
    whole = -target[0].balance if is_a_card else source[0].balance if len(source) == 1 else None
    return whole.amount if whole and whole.minor > 0 and whole.currency == clause.context.book.currency else None


def _without_comment(clause: Clause) -> Clause:
    """Up to what follows the last sum or account after a pause or an "and"."""
    told = clause.all(AMOUNT, *ACCOUNT_WORDS)
    comment = next((word for word in clause.after(told[-1]) if word.opens_a_piece), None) if told else None
    if comment is None or not clause.before(comment).has(Did):
        return clause
    said = clause.since(comment)
    is_a_purpose = said.has(CATEGORY, Who) and not clause.beside(comment, 1).has(Ref.ME)
    is_doubted = said.has(Doubt.RETRACTION, Doubt.UNPAID, Ask, Did, Mod.EMPTY, DATE)
    return clause if is_a_purpose or is_doubted or not said.strays else clause.before(comment)


def _from_the_deed(clause: Clause) -> Clause:
    """Without a story that leads up to it and names no account: "عديت على الكشك وشحنت محفظتي"."""
    verb = main_verb(clause)
    lead = clause.before(clause.piece(verb).head) if verb else clause.of(())
    is_a_story = (lead.strays or lead.has(Did.WENT)) and not lead.has(AMOUNT, *ACCOUNT_WORDS, Did.BOUGHT, Did.EARNED)
    return clause.after(lead.words[-1]) if is_a_story and verb and not verb.has(Ref.IT) else clause


class _Ends:
    """Where the money came from and where it went, as each kind of transfer reads them."""

    def __init__(self, clause: Clause) -> None:
        self.clause = clause
        self.named = mentions(clause)
        # Of two, it is the second: "سددت من الفيزا 1400 من البنك".
        self.source = next((one for one in reversed(self.named) if one.follows(Link.FROM)), None)
        self.others = [one for one in self.named if one is not self.source]
        rest = clause.without(*ACCOUNT_WORDS, Did, Noun.BILL, Noun.INSTALMENT, Noun.BALANCE, DATE)
        self.has_thing = rest.has(CATEGORY)
        self.has_income = rest.has(INCOME) and not rest.via(Link.FROM).has(INCOME)
        is_named = any(not word.has(Link) for word in rest.all(Who, DEBTOR)) or rest.via(Link.TO).has(UNKNOWN)
        self.has_person = is_named or (not self.named and any(verb.has(Ref.THEM) for verb in clause.all(Did.MOVED)))

    def withdrawal(self) -> Route | None:
        clause = self.clause
        from_bank = self.source and self.source.type == "bank" and not self.has_thing and not clause.strays
        is_fetched = clause.has(Did.GOT, Did.WENT) and from_bank and not clause.has(Noun.LOAN)
        is_a_charge = self.has_thing and not (clause.has(Did.GOT) and clause.via(Link.FOR, Link.TO).has(CATEGORY))
        is_terse = clause.has(Type.ATM) and not clause.has(*_NO_WITHDRAWALS) and not is_a_charge
        if not (clause.has(Did.WITHDREW) or is_fetched or is_terse):
            return None
        held = [one for one in self.named if one.type != "cash" and not one.follows(Link.TO, Link.IN)]
        source = max(held, key=lambda one: (one.account is not None, not one.words.has(Type.ATM)), default=None)
        target = next((one for one in self.others if one.type == "cash" or one.follows(Link.TO)), None)
        if self.source and self.source.type == "cash" and not source:
            return None
        has_no_card = source and source.type == "card" and not source.is_held
        return "bank" if has_no_card else self._ref(source, "bank"), self._ref(target, "cash")

    def repayment(self) -> Route | None:
        """The card is what was paid, not what it was paid with."""
        clause = self.clause
        card = next((one for one in self.others if one.type == "card" and not one.follows(Link.BY)), None)
        if card is None or self.has_thing or self.has_person:
            return None
        if card.words.has(CATEGORY) and not card.is_held:  # "paid 900 for a visa"
            return None
        amount = clause.first(AMOUNT)
        is_object = not card.is_linked and (amount is None or card.words.words[0].index < amount.index)
        is_meant = card.follows(Link.TO, Link.FOR, Link.OF) or is_object or self.source or self._other_than(card)
        is_bill = clause.has(Noun.BILL, Noun.INSTALMENT, Did.SETTLED, Did.RETURNED)
        if not (is_bill or (clause.has(Did.PAID) and is_meant and not clause.strays)):
            return None
        return self._ref(self.source or self._other_than(card)) or self._bank(), self._ref(card)

    def top_up(self) -> Route | None:
        filled = [one for one in self.others if one.type in ("wallet", "card") and not one.follows(Link.BY)]
        if not self.clause.has(Did.TOPPED_UP) or not filled or self.has_thing:
            return None
        if filled[0].type == "card" and not filled[0].is_held:  # A phone's scratch card.
            return None
        return self._ref(self.source or self._other_than(filled[0])), self._ref(filled[0])

    def deposit(self) -> Route | None:
        clause = self.clause
        target = next((one for one in self.others if one.type != "cash"), None)
        is_put = clause.has(Did.PUT, Do.ADD) and target and target.follows(*_TOWARD, Link.BY) and not self.has_thing
        if not (is_put or (clause.has(Did.DEPOSITED) and not self.has_thing)) or self.has_income or self.has_person:
            return None
        cash = next((one for one in self.others if one.type == "cash"), None)
        is_over_the_counter = target is None or target.type in ("bank", None)
        return self._ref(self.source or cash, "cash" if is_over_the_counter else None), self._ref(target, "bank")

    def move(self) -> Route | None:
        clause = self.clause
        target = next((one for one in self.others if one.follows(*_TOWARD)), None)
        is_bare = not clause.has(Did) and target and (self.source or (self._other_than(target) and not clause.strays))
        if self._is_between_own_accounts():
            return self._ref(self.source), self._ref(self.others[0])
        is_moved = clause.has(Did.MOVED, Did.GAVE, Did.PUT, Did.RETURNED) or is_bare
        if not is_moved or self.has_person or self.has_income or (self.has_thing and not (self.source and target)):
            return None
        if target is None and (clause.strays or self.has_thing or not clause.has(Did.MOVED)):
            return None
        if target is None and clause.via(Link.TO).has(Ref.IT):
            return self._ref(self.source), clause.context.dialogue.account
        if target is None and len(self.named) < 2:
            return (self._ref(self.source), None) if not self.others else None
        target = target or self.others[-1]
        return self._ref(self.source or self._other_than(target)), self._ref(target, "bank")

    def _is_between_own_accounts(self) -> bool:
        """From one to another, for nothing and nobody. The verb then matters little."""
        if self.source is None or len(self.named) != 2 or self.has_thing or self.has_income or self.has_person:
            return False
        target = self.others[0]
        is_a_pair = self.source.is_held and target.is_held and self._ref(self.source) != self._ref(target)
        return is_a_pair and not (target.follows(Link.BY) or self.clause.has(Did.BOUGHT))

    def _other_than(self, mention: Mention) -> Mention | None:
        return next((one for one in self.others if one is not mention and one.type), None)

    def _bank(self) -> str | None:
        return "bank" if any(account.type == "bank" for account in self.clause.context.accounts) else None

    def _ref(self, mention: Mention | None, otherwise: str | None = None) -> str | None:
        return (mention and mention.ref(self.clause.currency or self.clause.context.book.currency)) or otherwise
