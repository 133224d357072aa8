"""What an entry was for, in the user's own words, and its category."""

from functools import lru_cache

from ai.parser.clause import GLUE, Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    CURRENCY,
    DATE,
    INCOME,
    PERIOD,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Every,
    Figure,
    Link,
    Metric,
    Mod,
    Noun,
    Pause,
    Ref,
    Slot,
    Talk,
    Who,
)
from ai.parser.grammar.days import past_period
from ai.parser.grammar.doers import main_verb
from ai.parser.grammar.gist import loose_strays
from ai.parser.grammar.mentions import card_digits, means_of_payment
from ai.parser.grammar.stories import punchline
from ai.parser.marking.inflections import plain_cues
from ai.parser.marking.words import Word
from ai.parser.readers.categories import categorise

_FRAME = (
    AMOUNT,
    CURRENCY,
    DATE,
    Did,
    Do,
    Every,
    Doubt.WISH,
    Mod.FORGOT,
    Mod.MEANT,
    Mod.BACK,
    Metric.TOTAL,
    Figure.EACH,
)
_CHATTY = 2  # unknown words
_WEAK = ("generic", "loose")
_LABELS = (Noun.AMOUNT, Noun.ENTRY, Noun.MONEY, Noun.CATEGORY, Noun.RECURRING, Figure.TIMES)


@lru_cache(maxsize=16)
def described(clause: Clause) -> Clause:
    """Its words without the amount, the day, the verb and the account."""
    account = means_of_payment(clause)
    paid_with = {*account.words, card_digits(clause)} if account else set()
    kept = clause.of(word for word in _own_words(clause) if word not in paid_with and _describes(clause, word))
    words: list[Word] = []
    for run in kept.runs():
        # Only the first run loses its preposition: "coffee 40 at Costa" is "coffee at Costa".
        telling = [at for at, word in enumerate(run) if _tells(clause, word)]
        if telling:
            start = next(at for at, word in enumerate(run) if at == telling[0] or (words and _is_preposition(word)))
            words += run[start : telling[-1] + 1]
    return clause.of(words)


def note(clause: Clause) -> str:
    words = described(clause)
    text = " ".join(words.text.split())
    if words and words.head.end - words.head.start > 1 and _opens_with_a_deed(clause, words.head):
        return text.partition(" ")[2] or text
    return text[1:] if words and words.words[0].prefix.startswith("و") and not words.words[0].has(UNKNOWN) else text


def category(clause: Clause, *, income: bool = False) -> str | None:
    """Of what it describes. One that is named outright wins: "600 at Carrefour, under gifts"."""
    words = described(clause)
    slot = INCOME if income else CATEGORY
    named = [word for word in words.all(CATEGORY_NAME) if word.has(slot) and clause.beside(word, -1).has(Noun.CATEGORY)]
    if named:
        return named[0][CATEGORY_NAME]
    groceries = [word for word in words.all(slot) if word[slot] == "groceries"]
    if (
        len(groceries) > 1 and groceries[-1].follows(Link.FROM) and words.all(slot)[-1] is groceries[-1]
    ):  # "شاي وسكر من البقال"
        return "groceries"
    words = _bought_last(clause, words, slot)
    runs = words.runs()
    whole = categorise(clause.sentence, runs[0][0].start, runs[-1][-1].end, income) if runs else None
    if whole and any(word.start <= whole.start < word.end for word in words):
        return whole.value
    return words.get(slot) or clause.of(clause.all(Did)).get(slot)


def _bought_last(clause: Clause, words: Clause, slot: Slot[str]) -> Clause:
    """In "took the bus to town and bought shoes for 200", the sum is for what the last verb names."""
    verb, amount = main_verb(clause), clause.first(AMOUNT)
    if not (verb and amount and verb.has(Did.BOUGHT, Did.PAID, Did.GOT, Did.COST) and verb.index < amount.index):
        return words
    deed = clause.piece(verb).before(amount) if verb.has(Did.COST) else clause.piece(verb).since(verb)
    own = clause.of(word for word in deed if word in words.words)
    is_telling = any(not clause.sentence.at(word.start, "category_weight", _WEAK) for word in own.all(slot))
    return own if is_telling and not any(word[slot] == "gifts" for word in words.all(slot)) else words


def _opens_with_a_deed(clause: Clause, word: Word) -> bool:
    """As the listed phrase "قبضت المرتب" does."""
    cues = plain_cues(clause.sentence.text(word.start).removeprefix(word.prefix))
    return any(cue in (Did.PAID, Did.EARNED, Did.RECEIVED) for cue in cues)


def _own_words(clause: Clause) -> Clause:
    """Without a story before them, if the thing is named apart from it."""
    told = punchline(clause) if loose_strays(clause.until(AMOUNT)) >= _CHATTY else None
    is_enough = told and told.has(CATEGORY, INCOME) and loose_strays(clause) - loose_strays(told) >= _CHATTY
    return _without_chatter(told if told and is_enough else clause)


def _without_chatter(clause: Clause) -> Clause:
    """Up to any afterthought: "shoes 1200, didn't like them though"."""
    amount = clause.first(AMOUNT)
    thing = clause.first(CATEGORY, INCOME)
    rest = clause.after(max(amount, thing, key=lambda word: word.index)) if amount and thing else clause.of(())
    aside = next((word for word in rest.all(Doubt, Ask) if not word.has(CATEGORY)), None)
    opening = rest.piece(aside).words[0] if aside else None
    return clause.before(opening) if opening and opening.opens_a_piece else clause


def _describes(clause: Clause, word: Word) -> bool:
    if word.follows(Link.NOT) or (word.has(PERIOD) and _says_when(clause, word)):
        return False
    if word.has(Noun.ACCOUNT) and clause.beside(word, -1).has(Ref.SAME):
        return False
    if word.has(DATE) and (day := word[DATE]) and day > clause.context.calendar.today:
        return True
    if word.has(Noun.SPENDING, Noun.INCOME) and not word.has(CATEGORY, INCOME):
        return clause.beside(word, 1).has(CATEGORY, UNKNOWN, Who) and not clause.has(Do)
    return word.has(CATEGORY, INCOME) or not word.has(*_FRAME, *_LABELS)


def _says_when(clause: Clause, period: Word) -> bool:
    return period is past_period(clause) or period[PERIOD] == clause.context.calendar.day()


def _tells(clause: Clause, word: Word) -> bool:
    """Whether a note may begin or end with it. A sign may, if it is part of a name: "<Nile>", "H&M"."""
    token = clause.sentence.tokens[word.start]
    if token.kind == "sign" and token.text.isascii() and not word.has(Pause):
        is_followed = word.end < len(clause.sentence) and clause.sentence.tokens[word.end].attached
        return (token.attached and clause.beside(word, -1).has(UNKNOWN, CATEGORY)) or (
            is_followed and clause.beside(word, 1).has(UNKNOWN, CATEGORY)
        )
    is_titled = word.has(Who.TITLE) and clause.beside(word, 1).has(Who.NAME, UNKNOWN)
    return is_titled or word.has(CATEGORY, INCOME, Who.RELATIVE) or not word.has(*GLUE)


def _is_preposition(word: Word) -> bool:
    return word.has(Link) and not word.has(Link.AND, Link.THE, Link.NOT, Ref, Talk)
