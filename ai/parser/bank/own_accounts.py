"""What the user's own accounts show of a message: which one it is of, and that the money stayed among them."""

from collections.abc import Sequence

from ai.parser.bank.figures import Figures
from ai.parser.bank.moves import Move
from ai.parser.bank.numbers import account_number, is_mask, read_digits
from ai.parser.text.sentence import Sentence
from storage.records import Account

_NEAR = 4  # tokens


def numbered(sentence: Sentence, accounts: Sequence[Account]) -> Account | None:
    digits = read_digits(sentence)
    return next((account for account in accounts if digits and account.digits == digits), None)


def named(sentence: Sentence, accounts: Sequence[Account]) -> Account | None:
    """By its name, on the line of the number and near it: "Card: 7752; Ahli Visa". A bare "card" names none."""
    if (number := account_number(sentence)) is None:
        return None
    at = sentence.tokens.index(number)
    names = {
        name.value
        for name in sentence.find("own_account")
        if abs(name.start - at) <= _NEAR and not {"\n", "."} & {*map(sentence.text, range(*sorted((name.start, at))))}
        if not all(sentence.at(word, "type") for word in range(name.start, name.end))
        if not any(sentence.at(word, "bank_party") for word in range(at, name.start))
    }
    found = [one for one in accounts if one.name in names and one.type != "cash"]
    return found[0] if len(found) == 1 else None


def as_own_transfer(move: Move, sentence: Sentence, figures: Figures, accounts: Sequence[Account]) -> Move:
    """Unchanged, unless the other party is one of the accounts, by its last digits, or is a wallet that was loaded."""
    if move.kind == "refund" or figures.is_fee:
        return move
    if move.kind == "expense" and _is_at_a_wallet(sentence):
        return Move("transfer", "card" if move.account == "card" else "bank", "wallet")
    own, endings = numbered(sentence, accounts), _endings(sentence) - {read_digits(sentence)}
    other = next((account for account in accounts if account.digits in endings), None)
    if (
        other is None
        or move.to_account == "cash"
        or any(span.value == "purchase" for span in sentence.find("bank_move"))
    ):
        return move
    ours = own.name if own else move.account
    is_incoming = move.kind == "income" or (own is not None and move.to_account == own.type)
    return Move("transfer", *((other.name, ours) if is_incoming else (ours, other.name)))


def _is_at_a_wallet(sentence: Sentence) -> bool:
    labels = (label for label in sentence.find("bank_party") if label.value == "shop")
    return any(sentence.at(label.end + (sentence.text(label.end) == ":"), "bank_wallet") for label in labels)


def _endings(sentence: Sentence) -> set[str | None]:
    """Of the numbers that are masked, or that follow a word for an account or a party."""
    labels = [span.end for tag in ("bank_party", "bank_numbered", "bank_numbering") for span in sentence.find(tag)]
    starts = {end + (sentence.text(end) == ":") for end in labels}
    return {
        token.text[-4:]
        for at, token in enumerate(sentence.tokens)
        if token.kind == "digits"
        and (at in starts or is_mask(sentence, at - 1))
        and not _is_a_sum_or_date(sentence, at)
    }


def _is_a_sum_or_date(sentence: Sentence, at: int) -> bool:
    goes_on = sentence.text(at + 1) in (".", "-", "/") and sentence.text(at + 2).isdigit()
    return goes_on or bool(sentence.at(at + 1, "currency") and not sentence.text(at + 2).isdigit())
