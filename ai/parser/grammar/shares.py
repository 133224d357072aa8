"""Which number of a split is the bill, which a share, and which the heads."""

import re
from decimal import Decimal

from ai.parser.clause import Clause
from ai.parser.cues import AMOUNT, CATEGORY, COUNT, NUMBER, UNKNOWN, Did, Doubt, Figure, Link, Mod, Noun, Owe, Ref, Who
from ai.parser.marking.words import Word
from ai.parser.readers.amounts import read_amounts
from storage.money import decimals

HEADS = range(2, 21)
_RATIO = re.compile(r"(?<![\d/-])(\d\d) ?[/:-] ?(\d\d)(?![\d/-])")


def heads(clause: Clause) -> int:
    """How many it says that they were. If that is more than it names, Daftar asks for the names."""
    counted = [word for word in clause.all(COUNT) if clause.beside(word, 1).has(Figure.PEOPLE)]
    starts = {word.start for word in (*counted, *clause.all(Did.SPLIT))}  # "Three ways" is one phrase.
    numbers = (
        span.value.value for span in read_amounts(clause.sentence, clause.context.book.currency) if span.start in starts
    )
    return next((int(number) for number in numbers if number in HEADS), 0)


def bill_and_share(clause: Clause, others: int, is_the_payer: bool) -> tuple[Decimal | None, Decimal | None]:
    """The largest sum is the bill, unless it is each one's. The share is given only if it is not an equal part."""
    numbers = [word for word in clause.all(NUMBER) if word[NUMBER].value and not _counts_heads(clause, word, others)]
    sums = [word for word in numbers if word.has(AMOUNT)] or [
        word for word in numbers if word[NUMBER].value > others + 1
    ]
    sums.sort(key=lambda word: word[NUMBER].value)
    if not sums:
        return None, None
    least, bill = sums[0][NUMBER].value, sums[-1][NUMBER].value
    if others == 1 and (percent := _users_percent(clause)):
        owed = bill * (100 - percent if is_the_payer else percent) / 100
        return bill, round(owed, decimals(clause.currency or clause.context.book.currency))
    if len(sums) == 1:
        return (None, bill) if _is_each_ones(clause, sums[0]) else (bill, None)
    is_unequal = len(sums) == 2 and others == 1 and least < bill != 2 * least
    is_the_users = _is_the_users(clause, sums[0]) if is_unequal else None
    return bill, None if is_the_users is None else bill - least if is_the_users == is_the_payer else least


def told_percent(clause: Clause) -> Clause:
    """The words that say whose percentage it is: "she pays 40", "نصيبي 30". Empty for a tip's or a tax's."""
    for word in clause.all(NUMBER):
        if clause.sentence.at(word.end, "percent") and not clause.beside(word, 2).has(CATEGORY, UNKNOWN):
            lead = _lead(clause, word)
            if _is_the_users(clause, word) is not None or (lead.has(Ref.ME, Ref.THEM, Who) and _pays(lead)):
                return clause.of([*lead, word])
    return clause.of(())


def _pays(lead: Clause) -> bool:
    return lead.words[-1].has(Did.PAID, Doubt.SOMEONE_ELSE)


def _users_percent(clause: Clause) -> Decimal | None:
    """Of an unequal split between two. In "60/40" the user's is first."""
    percent = next((Decimal(own) for own, other in _RATIO.findall(clause.text) if int(own) + int(other) == 100), None)
    if told := told_percent(clause):
        number = told.words[-1]
        is_own = _is_the_users(clause, number) or (told.has(Ref.ME) and not told.has(Owe.TO_ME))
        percent = number[NUMBER].value if is_own else 100 - number[NUMBER].value
    return percent if percent and 0 < percent < 100 and percent != 50 else None


def _counts_heads(clause: Clause, word: Word, others: int) -> bool:
    """It is as many as they are, or it divides another number: "900 على 3"."""
    is_a_divisor = clause.before(word).has(NUMBER) and clause.beside(word, -1).has(Link.ON, Link.BY)
    return word[NUMBER].value == others + 1 or (is_a_divisor and word[NUMBER].value in HEADS)


def _is_each_ones(clause: Clause, word: Word) -> bool:
    piece = clause.piece(word)
    is_beside = clause.beside(word, 1).has(Figure.EACH) or piece.before(word).without(Did.PAID).has(Figure.EACH)
    return is_beside and not clause.has(Mod.HALF, Noun.SHARE)


def _is_the_users(clause: Clause, word: Word) -> bool | None:
    """Whose share this sum is, if it is said to be one."""
    lead = _lead(clause, word)
    if lead.says("own_share") or lead.has(Owe.BY_ME):
        return True
    return False if lead.has(Noun.SHARE, Owe.TO_ME) else None


def _lead(clause: Clause, word: Word) -> Clause:
    return clause.of(clause.piece(word).before(word).words[-3:])
