"""The account, the person, the category or the places in a list that some words name."""

from collections.abc import Sequence

from ai.account_names import is_made_up
from ai.context import Context
from ai.dialogue import Listed, Listing
from ai.parser.building.clause import Clause, UnreadableError
from ai.parser.building.phrase import Phrase
from ai.parser.readers.numbers import read_ordinal
from ai.parser.text.sentence import Sentence
from storage.records import Account, AccountType

# Where words have several, the first wins: a bank's card is a card, and "Vodafone Cash" a wallet.
_TYPES: dict[str, AccountType] = {
    "type.card": "card",
    "brand.wallet": "wallet",
    "type.wallet": "wallet",
    "type.cash": "cash",
    "type.bank": "bank",
    "brand.bank": "bank",
    "type.atm": "bank",
}
_LONGEST_RANGE = 100


def account_type(phrase: Phrase) -> AccountType | None:
    return next((kind for mark, kind in _TYPES.items() if phrase.has(mark)), None)


def own_account(phrase: Phrase) -> Account | None:
    """By its name, its last digits or its currency. "CIB card" is not the bank account CIB, if there is a card."""
    accounts, kind, name = phrase.context.accounts, account_type(phrase), phrase.listed("own_account")
    if phrase.has("other_account", "ref.before_last"):
        others = [one for one in accounts if one.name != _in_focus(phrase.context)]
        return others[0] if len(others) == 1 else None
    if currency := phrase.currency:
        alike = [one for one in accounts if one.currency == currency]
        return next((one for one in alike if one.name == name or one.type == kind), alike[0] if alike else None)
    named = next((one for one in accounts if one.name == name or (one.digits or "-") == phrase.digits[-4:]), None)
    named = named or _card_of(phrase.listed("card_network"), accounts)
    is_another = named and kind == "card" != named.type and any(one.type == "card" for one in accounts)
    return None if is_another else named


def _card_of(network: str | None, accounts: Sequence[Account]) -> Account | None:
    """The only one that has it in its name, in either language."""
    cards = [one for one in accounts if one.type == "card"] if network else []
    found = [one for one in cards if network in [span.value for span in Sentence(one.name).find("card_network")]]
    return found[0] if len(found) == 1 else None


def is_generic(phrase: Phrase) -> bool:
    """As "the bank account" is, and a name is not, even if it is "savings"."""
    name = phrase.listed("own_account")
    if any(one.name == name and not is_made_up(one) for one in phrase.context.accounts):
        return False
    return all(word.has("type", "noun.account", "link", "ref") for word in phrase.words)


def account_ref(phrase: Phrase) -> str | None:
    """What a command knows it by: its name, else its type, else the words as they are."""
    if not phrase:
        return None
    kind, account = account_type(phrase), own_account(phrase)
    if account is None and phrase.listed("savings") and len(banks := _banks(phrase.context)) > 1:
        return _savings(banks) or phrase.name
    is_plain = is_generic(phrase)
    if account and not (is_plain and account.currency != phrase.context.book.currency and not phrase.currency):
        return account.name
    if kind is None and phrase.has("ordinal") and (listed := _listed(phrase, "accounts")):
        return listed
    is_named = any(word.has("unknown") or phrase.is_proper(word) for word in phrase.words)  # "the PTSB one"
    is_pointed_at = phrase.has("ref.it", "ref.from_it", "ref.same", "mod.new", "ref.that_i") and not is_named
    if kind is None and (is_plain or is_pointed_at):
        return _in_focus(phrase.context) if phrase.has("ref", "mod.new") else "bank"
    return kind or phrase.name


def _banks(context: Context) -> list[Account]:
    """In the book's currency, the everyday one first."""
    banks = (one for one in context.accounts if one.type == "bank" and one.currency == context.book.currency)
    return sorted(banks, key=lambda one: (-one.preference, one.id))


def _savings(banks: Sequence[Account]) -> str | None:
    """The one that is called so, or else the only bank account besides the everyday one."""
    found = [one for one in banks if any(Sentence(one.name).find("savings"))] or banks[1:]
    return found[0].name if len(found) == 1 else None


def paying_account(clause: Clause) -> str | None:
    return account_ref(clause.shared("account"))


def account_meant(clause: Clause) -> str | None:
    """By its name, its place in the list or its currency. None is the one in focus."""
    phrase = clause.phrase("account", "currency")
    if clause.whole.has("other_account", "ref.before_last") and not phrase:
        return account_ref(clause.whole)
    if clause.marks("nth"):
        return _listed(clause.phrase("nth"), "accounts") or _missing()
    return None if all(word.has("noun.account", "link") for word in phrase.words) else account_ref(phrase)


def person_name(phrase: Phrase) -> str | None:
    """ "My friend Omar" is Omar."""
    core = phrase.core
    if not core or all(word.has("ref") and not core.tells(word) for word in core.words):
        return None
    first = core.words[0]
    if len(core.words) > 1 and first.has("who.relative") and not (first.has("who.title") or core.is_proper(first)):
        rest = core.of(core.places[1:])
        is_an_epithet = rest.words[0].text.startswith("ال") and not rest.has("own_debt", "who")  # "اخوي الصغير"
        core = rest if rest.words[0].has("who.name", "who.title", "unknown", "own_debt") and not is_an_epithet else core
    if len(core.words) == 1 and (known := core.listed("own_debt")):
        return known
    if core.words[0].prefix in ("ع", "ف"):  # Neither is put before a person: "عزوز" is a name whole.
        return core.text
    return (core.name_after_to or "").removesuffix("'s").removesuffix("’s") or None


def person_meant(clause: Clause) -> str | None:
    if clause.marks("nth"):
        return _listed(clause.phrase("nth"), "people") or _missing()
    phrase, before = clause.phrase("person"), [name for one in clause.built if (name := getattr(one, "person", None))]
    in_focus = before[-1] if before else clause.context.dialogue.person
    return person_name(phrase) or (in_focus if clause.has("them") or phrase or clause.whole.has("ref.them") else None)


def category_name(phrase: Phrase) -> str | None:
    """Only if these words are a category's own name."""
    core = [word for word in phrase.core.words if not word.has("noun.category", "noun.spending", "noun.budget")]
    return phrase.listed("category_name") if all(word.has("category_name") for word in core) else None


def category_meant(phrase: Phrase) -> str | None:
    """A category's name, else the category of a thing, else the words as they are."""
    return category_name(phrase) or phrase.category() or phrase.category(income=True) or phrase.name


def places(phrase: Phrase) -> tuple[int, ...]:
    """Numbers in a list, and -1 for the last: "3 and 4", "2 to 5", "the first two", "the one before"."""
    found: list[int] = []
    is_a_range = False
    for word in phrase.span.words:
        ordinal = read_ordinal(phrase.marked.sentence, word.start)
        if word.has("ref.before_last", "earlier"):
            found += [] if -2 in found else [-2]
        elif ordinal or word.has("ref.last"):
            found += [] if word.has("inner") else [ordinal.value if ordinal else -1]
        elif end := phrase.marked.sentence.at(word.start, "list_end"):
            found.append(int(end.value))
        elif word.text.isdigit() and not word.number:  # "4-6" is read as no number.
            found = _with_number(found, int(word.text[:6]), is_a_range=is_a_range, is_a_count=False)
        elif word.number and word in phrase.words:
            found = _with_number(found, int(word.number.value), is_a_range=is_a_range, is_a_count=word.number.spelled)
        is_a_range = word.text in ("-", "–") or (word.has("link.to", "link.until") and not word.number)
    if phrase and not found:
        raise UnreadableError
    return tuple(dict.fromkeys(found))


def _with_number(found: list[int], number: int, *, is_a_range: bool, is_a_count: bool) -> list[int]:
    if found and is_a_range and 0 < number - found[-1] < _LONGEST_RANGE:
        return [*found, *range(found[-1] + 1, number + 1)]
    if found in ([1], [-1]) and is_a_count and number < _LONGEST_RANGE:
        return [found[0] * step for step in range(1, number + 1)]
    return found if found and is_a_count and number == 1 else [*found, number]


def listed_name(clause: Clause, of: Listed) -> str | None:
    return _listed(clause.phrase("nth"), of) or _missing() if clause.marks("nth") else None


def _listed(phrase: Phrase, of: Listed) -> str | None:
    listing, accounts = phrase.context.dialogue.listing, [account.name for account in phrase.context.accounts]
    listing = listing if listing and listing.of == of else Listing(of=of, items=accounts if of == "accounts" else [])
    return listing.at(places(phrase)[0])


def _missing() -> str:
    raise UnreadableError("no_such_place")


def _in_focus(context: Context) -> str | None:
    """The one that money has just come into or left, or else the one last spoken of."""
    dialogue, names = context.dialogue, {account.id: account.name for account in context.accounts}
    if dialogue.entries and dialogue.last and dialogue.last.subject in ("entries", "debts"):
        entry = dialogue.entries[-1]
        return names.get(entry.target_id or 0) or names.get(entry.source_id or 0)
    return dialogue.account
