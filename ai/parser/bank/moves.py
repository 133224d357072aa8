"""What a message says that the money did, and between which of the user's accounts."""

from typing import NamedTuple

from ai.intents.entries import Kind
from ai.parser.bank.figures import Figures
from ai.parser.bank.numbers import read_digits
from ai.parser.bank.parties import read_party
from ai.parser.text.sentence import Sentence

# Whether each of the moves that have a direction brings money in.
DIRECTIONS = {
    "in": True,
    "receipt": True,
    "reward": True,
    "interest": True,
    "out": False,
    "purchase": False,
    "withdrawal": False,
}


class Move(NamedTuple):
    kind: Kind
    account: str  # its type
    to_account: str | None = None


_REPAYMENT = Move("transfer", "bank", "card")


def read_move(sentence: Sentence, figures: Figures, known: str | None = None) -> Move | None:
    """`known` is the type of the user's account with the message's digits."""
    accounts = {span.value for span in sentence.find("bank_account")}
    own = known or next((kind for kind in ("card", "wallet") if kind in accounts), "bank")
    moves = named_moves(sentence)
    if "refund" in moves:
        return Move("refund", own)
    if figures.is_fee and "in" not in moves:
        return Move("expense", own)
    if "purchase" not in moves and (transfer := _between_own_accounts(sentence, moves, own)):
        return transfer
    if _is_incoming(sentence, moves, figures):
        return _incoming(sentence, moves, own)
    # A sum, a card and the balance that it left need no verb.
    is_implied = figures.balance and figures.amount.start < figures.balance.start and read_digits(sentence)
    return _outgoing(sentence, moves, own) or (Move("expense", own) if is_implied else None)


def named_moves(sentence: Sentence) -> list[str]:
    moves = [span.value for span in sentence.find("bank_move") if span.value != "neutral"]
    is_charged = "out" in moves and "in" not in moves
    return [move for move in moves if not (move == "interest" and is_charged)]


def _between_own_accounts(sentence: Sentence, moves: list[str], own: str) -> Move | None:
    named = set(moves)
    if "from" in _sides(sentence):
        named |= {span.value for span in sentence.find("bank_destination")}
    if _sides(sentence, "bank_own_side") == ["from", "to"] and "transfer" in moves:
        named.add("own_transfer")
    if "repayment" in named and not _has_party(sentence, "shop"):
        return _REPAYMENT
    routes = {"top_up": ("bank", "wallet"), "deposit": ("cash", own), "own_transfer": (own, None)}
    return next((Move("transfer", *route) for move, route in routes.items() if move in named), None)


def _is_incoming(sentence: Sentence, moves: list[str], figures: Figures) -> bool:
    """By the first word that has a direction, else by the amount's sign, else by the side that the user is on."""
    if _sides(sentence, "bank_own_side") == ["from"] and "to" not in _sides(sentence):
        return False  # "Credited to Omar from your account"
    if directed := [DIRECTIONS[move] for move in moves if move in DIRECTIONS]:
        return directed[0]
    if figures.has_plus or "acknowledged" in moves:
        return True
    if sides := _sides(sentence):
        return sides[0] == "to"
    return "transfer" in moves and _has_party(sentence, "from") and not _has_party(sentence, "shop", "to")


def _incoming(sentence: Sentence, moves: list[str], own: str) -> Move:
    if "reward" in moves or "interest" in moves:
        return Move("expense" if own == "card" and "reward" not in moves else "income", own)
    is_for_a_bill = any(span.value == "bills" for span in sentence.find("bank_purpose"))
    is_paid = bool({"acknowledged", "receipt"}.intersection(moves)) or (
        "payment" in moves and not _has_party(sentence, "from")
    )
    if is_paid and not is_for_a_bill and (own == "card" or _names_a_card(sentence)):
        return _REPAYMENT
    # It is the payee who says "we have received your payment".
    if "acknowledged" in moves or (is_paid and is_for_a_bill):
        return Move("expense", own)
    if own == "card":
        return Move("refund", own) if _is_at_a_shop(sentence, moves) and "payment" not in moves else _REPAYMENT
    return Move("transfer", "cash", own) if "cash" in moves else Move("income", own)


def _names_a_card(sentence: Sentence) -> bool:
    """Issuers make up names such as GOLDCARD."""
    return any(sentence.find("bank_card")) or any(
        token.text.endswith("card") and token.text != "card" for token in sentence.tokens
    )


def _outgoing(sentence: Sentence, moves: list[str], own: str) -> Move | None:
    at_a_shop = _is_at_a_shop(sentence, moves)
    if "purchase" not in moves and ("cash" in moves or ("withdrawal" in moves and not at_a_shop)):
        return Move("transfer", own, "cash")
    return Move("expense", own) if moves or at_a_shop or _sides(sentence) else None


def _sides(sentence: Sentence, tag: str = "bank_side") -> list[str]:
    return [span.value for span in sentence.find(tag)]


def _is_at_a_shop(sentence: Sentence, moves: list[str]) -> bool:
    return "purchase" in moves or _has_party(sentence, "shop")


def _has_party(sentence: Sentence, *labels: str) -> bool:
    return read_party(sentence, labels) is not None
