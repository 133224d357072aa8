"""Who a debt is with. A name is known by its place beside the verb, as any word can be one: "Will", "جمعة"."""

import re
from dataclasses import replace
from typing import Any

from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CURRENCY,
    DATE,
    DEBTOR,
    NUMBER,
    PERIOD,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Link,
    Mark,
    Mod,
    Noun,
    Owe,
    Pause,
    Ref,
    Talk,
    Type,
    Who,
)
from ai.parser.grammar.mentions import ACCOUNT_WORDS, people
from ai.parser.marking.inflections import plain_cues
from ai.parser.marking.words import NOTHING, Word

LOANS = (Did.LENT, Did.BORROWED, Did.LENT_ME, Did.THEY_BORROWED)
SOMEONE = (Who, DEBTOR)

_POSSESSIVE = re.compile("['’]s$")
_TAKING = (Did.BORROWED, Did.THEY_BORROWED, Did.GOT, Did.COST)
_NAMING_NEXT = (Did.LENT, Did.LENT_ME, Did.THEY_BORROWED, Did.GAVE, Owe)
_PASSING = {Did.GAVE, Did.MOVED, Did.RETURNED, Did.SETTLED}
_OF_THE_LOAN = (NUMBER, CURRENCY, Noun.MONEY, Noun.AMOUNT, Noun.LOAN, Ref.ME, Ref.AGAIN, Link, *ACCOUNT_WORDS)
_GRAMMAR = (Ask, Ref, Pause, Link, Talk.NO, Talk.YES, Talk.FILLER, Doubt.NEGATION, Doubt.CONDITION, Mod.IS, Mod.WAS)
_NEVER_NAMES = (
    *_GRAMMAR,
    *LOANS,
    Owe,
    Do.RECORD,
    Do.ADD,
    Do.SHOW,
    Mod.LEFT,
    Mod.BACK,
    Mod.PART,
    Noun.SOMETHING,
)


def with_names_placed(clause: Clause) -> Clause:
    """The same clause, in which a name is nothing else, and nothing else is a name."""
    listed = clause.all(*SOMEONE)
    clause = _with(clause, {word: (_as_a_name if _is_a_name(clause, word) else _as_no_name)(word) for word in listed})
    if verb := clause.first(*LOANS, Owe) or (clause.first(Did) if clause.has(Noun.LOAN) else None):
        placed = _object(clause, verb) or _subject(clause, verb)
        clause = _with(clause, {word: _as_a_whole_name(clause, word) for word in placed})
    return _with(clause, {word: _as_their_verb(word) for word in clause if _is_their_verb(clause, word)})


def names(clause: Clause) -> list[str]:
    """Everyone who is named. "My friend Hamoudi" is Hamoudi."""
    known = [word for word in clause.all(*SOMEONE) if not _introduces(clause, word)]
    strangers = {word: _as_a_name(word) for word in clause.all(UNKNOWN) if _introduces(clause, clause.beside(word, -1))}
    named = _with(clause.of(word for word in clause if word in known or word in strangers), strangers)
    return [_POSSESSIVE.sub("", name) for name in people(named)] if named else []


def protagonist(story: Clause) -> str | None:
    """Whom a story is about: by name if it gives one, and an unknown word that opens it is a name."""
    named = names(story.without(Who.RELATIVE, UNKNOWN)) or names(story)
    return next(iter(named), None) or (stranger(story) if story.head.has(UNKNOWN) else None)


def stranger(clause: Clause) -> str | None:
    """The first unknown word that has no article, where nobody is known."""
    return next(iter(people(clause.of(word for word in clause.all(UNKNOWN) if word.prefix != "ال"))), None)


def _is_a_name(clause: Clause, word: Word) -> bool:
    """ "مني" and "منه" are pronouns after taking, "ايه" is mostly "what", and "علي" is "on" before a noun."""
    if word.has(Who.TITLE, Who.EMPLOYER):
        return word.has(Who.TITLE) or not word.follows(Link.IN)
    if word.has(Ref.ME, Ref.THEM):
        return bool(word.via) or not clause.before(word).has(*_TAKING, Did.EARNED, Did.RECEIVED, Did.RETURNED_TO_ME)
    if word.has(Ask, Link) and not (word.has(DEBTOR) or clause.has(AMOUNT, Did)):
        return False
    following = clause.beside(word, 1)
    governs = following.has(*SOMEONE, CATEGORY, Noun, Type) and not following.opens_a_piece
    is_on_me = word is clause.head and any(other.follows(Link.TO) or _has_a_lam(clause, other) for other in clause)
    return not (word.has(Link) and (governs or (is_on_me and not clause.has(Did, Owe))))


def _object(clause: Clause, verb: Word) -> list[Word]:
    """Whom it was lent to, borrowed from or owed to, unless that is a known name already."""
    if verb.has(Ref.IT, Ref.THEM, Ask) or (verb.has(Owe) and clause.before(verb).has(*SOMEONE)):
        return []
    rest = (word for word in clause.after(verb) if not word.has(*_OF_THE_LOAN) and not _is_a_day(clause, word))
    word = next(rest, NOTHING)
    is_direct = verb.has(*_NAMING_NEXT) and not clause.after(verb).before(word).has(AMOUNT)
    is_to_them = (word.follows(Link.TO) or _has_a_lam(clause, word)) and not verb.has(Did.GOT, Did.COST)
    is_from_them = (word.follows(Link.FROM) or clause.beside(word, -1).has(Link.FROM)) and not verb.has(Did.GAVE)
    is_placed = is_direct or is_to_them or is_from_them
    is_a_purpose = word.follows(Link.FOR) or (not is_direct and clause.before(word).has(*SOMEONE))
    is_a_bill = word.has(Noun.BILL) and clause.beside(word, 1).has(CATEGORY)  # "عليا فاتورة نت"
    if not is_placed or is_a_purpose or is_a_bill or not _may_be_a_name(clause, word):
        return []
    surname = clause.beside(word, 1)
    return [word, surname] if surname.has(UNKNOWN) and clause.beside(surname, 1).has(AMOUNT) else [word]


def _subject(clause: Clause, verb: Word) -> list[Word]:
    """A lone word before "owes me" or "lent me"."""
    lead = clause.piece(verb).before(verb).without(Link.THE, Link.AND, Ref.AGAIN)
    is_theirs = verb.has(Did.LENT_ME, Did.THEY_BORROWED, Owe) and not clause.has(*SOMEONE)
    return [lead.head] if is_theirs and len(lead) == 1 and _may_be_a_name(clause, lead.head) else []


def _may_be_a_name(clause: Clause, word: Word) -> bool:
    """A word with another meaning must stand right beside the sum or the verb."""
    if word is NOTHING or word.has(*SOMEONE, *_NEVER_NAMES, *_OF_THE_LOAN) or _is_a_day(clause, word):
        return False
    is_beside = clause.beside(word, 1).has(AMOUNT, Owe, *LOANS) or (bool(word.via) and not word.has(Talk))
    return word.has(UNKNOWN) or (clause.has(AMOUNT) and (word.has(CATEGORY) or is_beside))


def _is_a_day(clause: Clause, word: Word) -> bool:
    """A bare weekday or month may be a name as well."""
    is_a_namesake = not word.prefix and any(clause.sentence.at(word.start, tag) for tag in ("weekday", "month"))
    is_second = clause.beside(word, -1).has(*SOMEONE, UNKNOWN, AMOUNT) or word.follows(Link.ON, Link.IN)
    return word.has(DATE, PERIOD) and (is_second or not is_a_namesake)


def _has_a_lam(clause: Clause, word: Word) -> bool:
    """The names that begin with "ل" are listed, so on an unknown word it is "to"."""
    text = clause.sentence.text(word.start)
    return word.has(UNKNOWN) and text.startswith("ل") and len(text) > 3 and not word.prefix


def _introduces(clause: Clause, word: Word) -> bool:
    """As "my friend" does before a name."""
    following = clause.beside(word, 1)
    if not word.has(Who.RELATIVE) or word.has(DEBTOR) or following.prefix:
        return False
    is_set_apart = word.via or clause.beside(word, -1).has(Did, Link) or not clause.beside(following, 1).has(AMOUNT)
    return following.has(Who.NAME, DEBTOR) or (following.has(UNKNOWN) and bool(is_set_apart))


def _is_their_verb(clause: Clause, word: Word) -> bool:
    """After a debtor's name, an Arabic verb of giving that is listed only in the first person: "رسل", "دز"."""
    if word.has(Did.THEY_PAID, Did.RECEIVED) or not clause.beside(word, -1).has(DEBTOR):
        return False
    text = clause.sentence.text(word.start)
    return any(_PASSING.intersection(plain_cues(text + ending)) for ending in ("ت", "يت"))


def _as_a_name(word: Word) -> Word:
    kept: dict[Mark, Any] = {mark: word.marks[mark] for mark in (*Who, DEBTOR) if word.has(mark)}
    return replace(word, marks={**(kept or {Who.NAME: None}), Who: None})


def _as_a_whole_name(clause: Clause, word: Word) -> Word:
    """Of all that was taken for a prefix, only "to" and the article are one: "وردة" is a name as it stands."""
    if _has_a_lam(clause, word):
        return replace(_as_a_name(word), prefix="ل", via=frozenset([Link.TO]))
    if word.prefix.startswith(("ل", "ال")):
        return _as_a_name(word)
    via = frozenset([Link.FROM]) if clause.beside(word, -1).has(Link.FROM) else word.via
    return replace(_as_a_name(word), prefix="", via=via)


def _as_no_name(word: Word) -> Word:
    marks = {mark: value for mark, value in word.marks.items() if not isinstance(mark, Who) and mark not in SOMEONE}
    return replace(word, marks=marks)


def _as_their_verb(word: Word) -> Word:
    return replace(word, marks=dict.fromkeys((Did.THEY_PAID, Did)))


def _with(clause: Clause, changes: dict[Word, Word]) -> Clause:
    if not changes:
        return clause
    words, message = ([changes.get(word, word) for word in run] for run in (clause.words, clause.message))
    return replace(clause, words=words, message=message)
