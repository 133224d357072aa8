"""Of several sums in a message, those that only explain another: a total, an old price, a discount, what is left."""

from dataclasses import replace

from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    INCOME,
    NUMBER,
    PERIOD,
    UNKNOWN,
    Did,
    Doubt,
    Figure,
    Link,
    Metric,
    Mod,
    Noun,
    Owe,
    Pause,
    Ref,
    Type,
    Who,
)
from ai.parser.marking.figures import HANDFUL, is_handful, is_priced
from ai.parser.marking.words import NOTHING, Word

_GETTING = (Did.PAID, Did.BOUGHT, Did.GOT)


def with_payments_only(message: Clause) -> Clause:
    """The same words, those sums being mere numbers."""
    sums = message.all(AMOUNT)
    if len(sums) < 2:
        return message
    aside = {sums[0]} if _is_the_total(message, sums) else set()
    aside |= {word for word in sums if _is_a_discount(message, word)}
    if any(is_priced(message.beside(word, -1), word) for word in sums):
        aside |= {word for word in sums if _is_said_in_passing(message, word)}
    aside |= {word for word in sums[:-1] if _counts_in_a_story(message, word)}
    fence = [NOTHING, *sums, replace(NOTHING, index=len(message.message))]
    for earlier, first, second, later in zip(fence, sums, sums[1:], fence[3:], strict=False):
        stretch = message.between(earlier, later)
        if _is_an_old_price(stretch, first, second) or _is_shared_out(stretch, first, second):
            aside.add(first)
        elif _is_the_whole(stretch, first, second) or _is_a_remark(stretch, second) or _is_a_grade(message, sums):
            aside.add(second)
    if len(aside) in (0, len(sums)):
        return message
    words = [replace(word, marks={NUMBER: word[NUMBER]}) if word in aside else word for word in message.message]
    return replace(message, words=[words[word.index] for word in message], message=words)


def _is_the_total(message: Clause, sums: list[Word]) -> bool:
    """The first of "spent 50 today: 20 lunch and 30 taxi" is the others added up, and is for nothing itself."""
    total, *parts = (word[AMOUNT].value for word in sums)
    is_for_something = message.before(sums[0]).has(CATEGORY, INCOME, UNKNOWN, Did.WITHDREW, Did.EARNED, Did.RECEIVED)
    is_for_something |= message.has(Owe)  # A loan is what was repaid and what is owed, added up.
    return (
        len(parts) > 1 and total == sum(parts) and not is_for_something and not message.beside(sums[0], 1).has(CATEGORY)
    )


def _is_a_discount(message: Clause, amount: Word) -> bool:
    return any(message.beside(amount, step).has(Mod.LESS) for step in (-1, 1))


def _is_said_in_passing(message: Clause, number: Word) -> bool:
    """Beside a plain price: the 22 of "عيد ميلادها ال 22 كلفني 340", the last word of "بتيجي كل اربع"."""
    before, after = message.beside(number, -1), message.beside(number, 1)
    is_of_some = after.has(Link.OF) and not message.beside(after, 1).has(Ref.THEM)
    if is_priced(before, number) or before.has(CATEGORY) or after.has(CATEGORY) or is_of_some:
        return False
    is_a_name = before.has(Link.THE) and (after.has(Who) or not message.beside(number, -2).has(Did))
    is_of_the_user = message.piece(number).only(AMOUNT) and before.has(Ref.ME)  # "I'm 27"
    is_a_cards = (
        before.has(Type.CARD, Type.BANK, Figure.TIMES) and _has_four_digits(message, number) and message.has(Did)
    )
    return is_a_name or is_of_the_user or is_a_cards or (number[AMOUNT].spelled and number[AMOUNT].value <= HANDFUL)


def _counts_in_a_story(message: Clause, number: Word) -> bool:
    """Before what was paid, and in no list: "they sent me 4 reminders so I paid the fees, 2800"."""
    before, after = message.beside(number, -1), message.beside(number, 1)
    is_an_item = number.opens_a_piece or before.opens_a_piece or before.has(CATEGORY, INCOME, Pause, Did.PAID)
    is_a_count = after.has(UNKNOWN, Noun.SOMETHING) and not after.prefix and not number[AMOUNT].money
    is_few = is_handful(number) and number.index > 0
    return is_few and is_a_count and not is_an_item and message.after(number).has(Did.PAID, Did.BOUGHT, Did.COST)


def _has_four_digits(message: Clause, number: Word) -> bool:
    return number.end == number.start + 1 and len(message.sentence.text(number.start)) == 4


def _is_an_old_price(message: Clause, first: Word, second: Word) -> bool:
    """The 900 of "the jacket was 900, got it for 700" and of "he wanted 900 but I paid 700"."""
    lead, between = message.piece(first).before(first), message.between(first, second)
    claim = next(reversed(lead.all(Mod.WAS, Doubt.PRICE, Doubt.WISH, Did)), NOTHING)
    is_quoted = claim.has(Doubt.PRICE) or (claim.has(Mod.WAS, Doubt.WISH) and not lead.after(claim).has(CATEGORY))
    rest = message.piece(second).after(first)
    names_another = rest.without(Did).has(CATEGORY) and message.before(first).has(CATEGORY)
    is_former = second[AMOUNT].value < first[AMOUNT].value or message.before(second).says("bygone")
    return is_quoted and between.has(*_GETTING) and not names_another and is_former


def _is_shared_out(message: Clause, whole: Word, share: Word) -> bool:
    """The 900 of "the rent is 900, I paid my share, 300"."""
    told = message.between(whole, share)
    is_paid = told.has(Did.PAID) and told.says("own_share") and not message.before(whole).has(Did.PAID, Did.BOUGHT)
    return is_paid and not told.since(told.all(Did.PAID)[0]).has(CATEGORY) and share[AMOUNT].value < whole[AMOUNT].value


def _is_the_whole(message: Clause, part: Word, whole: Word) -> bool:
    """The 2000 of "paid 500 of the 2000" and "200 down on a 2000 sofa"."""
    between = message.between(part, whole)
    is_linked = whole.follows(Link.OF, Link.FROM) or (whole.follows(Link.ON) and between.has(Link.THE))
    is_next = not between.has(CATEGORY, INCOME, Who) and message.piece(whole).head.index <= part.index
    return is_linked and is_next and whole[AMOUNT].value > part[AMOUNT].value


def _is_a_grade(message: Clause, sums: list[Word]) -> bool:
    """The 92 of "دفعت 120 بنزين 92" and the 3 of "paid 120 for omega 3": the one thing has its price already."""
    price, last = sums[0], sums[-1]
    things = message.all(CATEGORY, UNKNOWN)
    is_of_one_thing = len(sums) == 2 and all(price.index < word.index < last.index for word in things)
    is_its_end = message.beside(last, -1) in things and price in message.piece(last).words
    is_paid = message.before(price).has(Did.PAID) or last[AMOUNT].value < price[AMOUNT].value
    return is_of_one_thing and is_its_end and is_paid and not last[AMOUNT].money and not last.via


def _is_a_remark(message: Clause, amount: Word) -> bool:
    """As in "…and I have 50 left", "…, last month it was 250" and, after a share, "…, the whole bill was 900"."""
    piece = message.piece(amount)
    if len(piece.all(AMOUNT)) > 1:
        return False
    is_left = piece.has(Mod.LEFT) and piece.has(Mod.HAS, Ref.ME) and not piece.has(Did, CATEGORY)
    is_former = piece.has(PERIOD) and piece.has(Mod.WAS) and piece.only(PERIOD, AMOUNT)
    is_the_bill = message.before(amount).has(Noun.SHARE) and piece.has(Ref.ALL, Metric.TOTAL) and piece.has(Mod.WAS)
    is_the_bill &= not piece.before(amount).without(Noun.BILL).has(CATEGORY)
    return is_left or is_former or is_the_bill or _is_a_closing_balance(message, amount)


def _is_a_closing_balance(message: Clause, amount: Word) -> bool:
    """As in "spent 47 at Shell. Balance 612". With no article, "رصيد" is a phone's."""
    labels = [word for step in (-1, -2) if (word := message.beside(amount, step)).has(Noun.BALANCE)]
    is_labelled = any(word.prefix == "ال" or message.sentence.text(word.start).isascii() for word in labels)
    return is_labelled and message.has(Did.PAID, Did.BOUGHT) and not amount.follows(Link.BY)
