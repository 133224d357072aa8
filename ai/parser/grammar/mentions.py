"""The accounts, people and listed items that a clause speaks of."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

from ai.context import Context
from ai.dialogue import Listed, Listing
from ai.intents.debts import RecordDebt
from ai.intents.entries import CorrectEntry, Exchange, RecordEntry
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    DEBTOR,
    INCOME,
    NUMBER,
    ORDINAL,
    OWN_ACCOUNT,
    UNKNOWN,
    Brand,
    Cue,
    Did,
    Link,
    Mod,
    Noun,
    Owe,
    Ref,
    Type,
    Who,
)
from ai.parser.marking.words import Word
from storage.records import Account, AccountType

ACCOUNT_WORDS = (OWN_ACCOUNT, Type, Brand, Noun.ACCOUNT)
# Where a mention has several, the first wins: a bank's card is a card, and "Vodafone Cash" a wallet.
_TYPES: dict[Cue, AccountType] = {
    Type.CARD: "card",
    Brand.WALLET: "wallet",
    Type.WALLET: "wallet",
    Type.CASH: "cash",
    Type.BANK: "bank",
    Brand.BANK: "bank",
    Type.ATM: "bank",
}
_LONGEST_NAME = 3


@dataclass(frozen=True)
class Mention:
    """Words that name one account: "my CIB card", "حساب البنك"."""

    words: Clause

    def follows(self, *links: Link) -> bool:
        return self.words.words[0].follows(*links)

    @property
    def is_linked(self) -> bool:
        return bool(self.words.words[0].via)

    @property
    def stated_type(self) -> AccountType | None:
        return next((kind for cue, kind in _TYPES.items() if self.words.has(cue)), None)

    @cached_property
    def account(self) -> Account | None:
        """The one that it names. "CIB card" is not the bank account CIB, if there is a card."""
        accounts = self.words.context.accounts
        if self.words and self.words.sentence.at(self.words.head.start, "other_account"):
            return other_account(self.words.context)
        named = next((account for account in accounts if account.name == self.words.get(OWN_ACCOUNT)), None)
        beside = Mention(self.words.without(OWN_ACCOUNT)).stated_type
        is_another = named and beside == "card" != named.type and any(other.type == "card" for other in accounts)
        return None if is_another else named

    @property
    def type(self) -> AccountType | None:
        return cast(AccountType, self.account.type) if self.account else self.stated_type

    @property
    def is_held(self) -> bool:
        return any(account.type == self.type for account in self.words.context.accounts)

    def ref(self, currency: str | None = None) -> str | None:
        """What a command knows it by: its name, else its type."""
        is_generic = self.stated_type is not None and self.words.only(Type, Noun.ACCOUNT)
        if self.account and not (is_generic and currency not in (None, self.account.currency)):
            return self.account.name
        return self.stated_type


def mentions(clause: Clause) -> list[Mention]:
    found: list[list[Word]] = []
    for word in clause.all(*ACCOUNT_WORDS):
        if found and _continues(clause, found[-1], word):
            found[-1].append(word)
        else:
            found.append([word])
    return [Mention(clause.of(words)) for words in found]


def _continues(clause: Clause, words: list[Word], word: Word) -> bool:
    """Cash and a bank side by side are two accounts: "سحبت من البنك كاش"."""
    gap = clause.message[words[-1].index + 1 : word.index]
    if len(words) == 1 and words[0].has(Noun.ACCOUNT) and word.has(Brand, Type.BANK) and word.follows(Link.IN):
        return len(gap) <= 2  # "an account at HSBC"
    if len(gap) > 1 or not all(other.has(Link.THE, Link.OF) for other in gap) or len(words) > _LONGEST_NAME:
        return False
    if word.prefix.startswith("و") or (word.via and not word.follows(Link.OF)):
        return False
    both = clause.of([*words, word])
    return not (both.has(Type.CASH) and both.has(Type.BANK, Type.ATM, Type.CARD, Brand.BANK))


def means_of_payment(clause: Clause) -> Mention | None:
    """The account that an entry names. A word that is also a thing, as "visa" is, must show that it is not one."""
    things = clause.all(CATEGORY, INCOME)
    found = [
        mention
        for mention in mentions(clause)
        if mention.type
        and (
            any(not word.has(CATEGORY, INCOME) for word in mention.words)
            or mention.follows(Link.BY, Link.FROM)
            or (mention.words.has(Type) and len(things) > 1 and not mention.follows(Link.FOR, Link.TO))
        )
    ]
    return max(found, key=lambda mention: mention.follows(Link.BY, Link.FROM), default=None)


def paid_with(clause: Clause) -> str | None:
    """The account named, or the one in focus for "from it". A card is the bank's, for one who has no credit card."""
    mention = means_of_payment(clause)
    if mention is None or clause.beside(mention.words.head, -1).has(Ref.SAME):
        return None if clause.has(Did.EARNED, Did.GOT) else pointed_at(clause)
    has_bank = any(account.type == "bank" for account in clause.context.accounts)
    if mention.words.has(Type.CARD) and not mention.is_held and has_bank:
        return "bank"
    return mention.ref(clause.currency or clause.context.book.currency)


def card_digits(clause: Clause) -> Word | None:
    """The 4417 of "lunch 80 by card 4417"."""
    numbers = (word for word in clause.without(AMOUNT).all(NUMBER) if clause.beside(word, -1).has(Type, Noun.DIGITS))
    return next((word for word in numbers if len(clause.sentence.text(word.start)) == 4), None)


def pointed_at(clause: Clause) -> str | None:
    """What "from it" means: the money that has just come in, or else the account in focus."""
    source, target = last_accounts(clause.context)
    if any(clause.beside(word, 1).has(Noun.ACCOUNT, Type) for word in clause.all(Ref.SAME)):
        return source or target
    if not clause.has(Ref.FROM_IT) and not clause.via(Link.FROM).has(Ref.IT):
        return None
    is_withdrawn = any(word.has(Did.WITHDREW) for word in clause.message[: clause.head.index])
    return "cash" if is_withdrawn else target or clause.context.dialogue.account


def last_accounts(context: Context) -> tuple[str | None, str | None]:
    """Those that money left and came into, if the last thing done was to move some."""
    dialogue, names = context.dialogue, {account.id: account.name for account in context.accounts}
    if not (dialogue.entries and isinstance(dialogue.last, RecordEntry | RecordDebt | CorrectEntry | Exchange)):
        return None, None
    entry = dialogue.entries[-1]
    return names.get(entry.source_id or 0), names.get(entry.target_id or 0)


def other_account(context: Context) -> Account | None:
    """Of two, the one that was not just used or spoken of."""
    source, target = last_accounts(context)
    others = [account for account in context.accounts if account.name != (source or target or context.dialogue.account)]
    return others[0] if len(others) == 1 else None


def account_meant(clause: Clause) -> str | None:
    """By its name, its type, its currency or its place in the list. None is the one in focus."""
    accounts = clause.context.accounts
    named = next((mention for mention in mentions(clause) if mention.type), None)
    if named and named.account:
        return named.ref(clause.currency)
    if clause.currency and not clause.has(AMOUNT):
        fitting = [one for one in accounts if one.currency == clause.currency and (not named or one.type == named.type)]
        if fitting:
            return fitting[0].name
    if name := listed(clause, "accounts", [account.name for account in accounts]):
        return name
    if named:
        return named.ref()
    if clause.has(Ref.BEFORE_LAST) and (other := other_account(clause.context)):  # "the other one"
        return other.name
    return accounts[-1].name if accounts and clause.has(Mod.NEW) else None


def listed(clause: Clause, of: Listed, otherwise: list[str] | None = None) -> str | None:
    """The item that an ordinal picks from the list last shown, or if that was of something else, from `otherwise`."""
    listing = clause.context.dialogue.listing
    listing = listing if listing and listing.of == of else Listing(of=of, items=otherwise or [])
    place = clause.get(ORDINAL) or (-1 if clause.has(Ref.LAST) else None)
    return listing.at(place) if place else None


def people(clause: Clause) -> list[str]:
    """Everyone that it names. With no known name, unknown words are taken for one."""
    known = [word for word in clause.all(DEBTOR, Who) if _is_a_name(clause, word)]
    starts = known or clause.all(UNKNOWN)[:1] or clause.all(DEBTOR, Who.NAME)[:1]
    names, reached = [], -1
    for word in starts:
        if word.index > reached:
            name = name_at(clause, word)
            names.append(name.get(DEBTOR) if len(name) == 1 and name.has(DEBTOR) else _as_written(name))
            reached = name.words[-1].index
    return list(dict.fromkeys(filter(None, names)))


def name_at(clause: Clause, word: Word) -> Clause:
    """A first name with what follows it: "أبو خالد", "Omar Khaled"."""
    words = [word]
    while len(words) < _LONGEST_NAME and not word.has(DEBTOR):
        following = clause.beside(words[-1], 1)
        goes_on = following.has(Who.NAME, DEBTOR) or (
            following.has(UNKNOWN) and words[-1].has(Who.TITLE, Who.RELATIVE) and _ends_a_name(clause, following)
        )
        is_titled = words[-1].has(Who.TITLE)
        if not goes_on or (not is_titled and (following.prefix or following.has(Link))):
            break
        words.append(following)
    # "My friend Omar" is Omar.
    return clause.of(words[1:] if len(words) > 1 and word.has(Who.RELATIVE) else words)


def _ends_a_name(clause: Clause, word: Word) -> bool:
    """After "my sister", an unknown word is her name if the sum or the verb comes next, and a verb came first."""
    has_a_verb = clause.beside(word, 1).has(Did, Owe) or clause.beside(word, -2).has(Did, Link)
    return has_a_verb or clause.beside(word, -1).has(Who.TITLE)


def _is_a_name(clause: Clause, word: Word) -> bool:
    """ "علي" is mostly "on", and a title is nobody without a name."""
    if word.has(Who.TITLE) and not word.has(Who.RELATIVE, DEBTOR):
        return clause.beside(word, 1).has(Who.NAME, UNKNOWN, DEBTOR)
    return not word.has(Link) or (
        clause.sentence.cut(word.start, word.end).endswith("ي") and _stands_free(clause, word)
    )


def _stands_free(clause: Clause, word: Word) -> bool:
    following = clause.beside(word, 1)
    if word.index == 0 and clause.sentence.text(following.start).startswith("ل"):  # "علي لسليمان 300"
        return False
    return not following.has(CATEGORY, Type, Who, DEBTOR, Noun) or following.opens_a_piece


def _as_written(name: Clause) -> str | None:
    """An unknown name loses its "ل" only where the user has a debt with the rest of it, or it cannot be a name's."""
    text = name.name
    is_linked = name.has(UNKNOWN) and text and text.startswith(("لأ", "لإ", "لع", "لح", "لخ", "لس", "لش", "لص", "لك"))
    return text[1:] if text and is_linked else text
