"""Who shared a bill, and who paid it. A name that is not listed is known by its place in a row of names."""

from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    COUNT,
    DEBTOR,
    NUMBER,
    PERIOD,
    UNKNOWN,
    Did,
    Figure,
    Link,
    Mod,
    Owe,
    Pause,
    Ref,
    Who,
)
from ai.parser.grammar.mentions import people
from ai.parser.marking.words import Word

_ROW = (Who, DEBTOR, Link.AND, Link.THE, Pause.COMMA, COUNT, Figure.PEOPLE)


def who_paid(clause: Clause) -> str | None:
    verb = clause.first(Did.PAID, Did.THEY_PAID)
    lead = clause.piece(verb).before(verb).words[-1:] if verb else ()
    payer = [word for word in lead if word.has(Who, DEBTOR, UNKNOWN) and not word.via]
    if not payer and verb and verb.has(Did.THEY_PAID):
        payer = clause.after(verb).until(Pause, Link.WITH).all(Who, DEBTOR)[:1]
    return next(iter(people(clause.of(payer))), None)


def company(clause: Clause) -> list[str]:
    """Everyone named, but for whom the thing was bought: "for mum", "هدية أمي"."""
    verb = clause.first(Did.SPLIT)
    if verb and clause.beside(verb, 1).has(Link.WITH) and clause.after(verb).has(Who.NAME, DEBTOR):
        clause = clause.after(verb)  # An earlier name is the restaurant's.
    unlisted = _unlisted_names(clause) or [
        word for word in clause.all(UNKNOWN) if clause.beside(word, 1).has(Owe.TO_ME)
    ]
    introductions = [
        word
        for word in clause.all(Who.RELATIVE)
        if clause.beside(word, 1) in unlisted and not clause.beside(word, 1).prefix
    ]
    listed = (word for word in clause.without(UNKNOWN) if word not in introductions and not _is_no_sharer(clause, word))
    names = {*people(clause.of(listed)), *filter(None, (clause.of([word]).name for word in unlisted))}
    return sorted(names, key=lambda name: (clause.text.find(name), name))


def _is_no_sharer(clause: Clause, word: Word) -> bool:
    """Whom it was for. "على" is not Ali in "900 على 3", "نصها علي" or "حاسبت على العشا"."""
    before, after = clause.beside(word, -1), clause.beside(word, 1)
    is_a_division = before.has(NUMBER, Did.SPLIT) and after.has(NUMBER)
    if word.has(Link.ON) and (is_a_division or before.has(Mod.HALF) or (before.has(Did) and after.has(CATEGORY))):
        return True
    is_an_owner = word.has(Who.RELATIVE) and not word.prefix and clause.beside(word, -1).has(CATEGORY)
    return word.follows(Link.TO, Link.FOR, Link.OF) or is_an_owner or word.has(Who.EMPLOYER)


def _unlisted_names(clause: Clause) -> list[Word]:
    """Unknown words are names too, in the row that follows "with", "me" or a known name."""
    names: list[Word] = []
    is_in_row = False
    for word in clause:
        if (is_in_row and _is_an_unlisted_name(clause, word)) or _is_a_proper_name(clause, word):
            names.append(word)
        opens_a_row = word.has(Link.WITH, Ref.ME, Did.SPLIT, Who, DEBTOR, Pause.COLON) and not word.has(Link.ON)
        is_in_row = opens_a_row or (is_in_row and (word in names[-1:] or word.has(*_ROW)))
    # What stands before the row of names is likelier a verb: "دفعتها انا وهتتقسم بالنص مع شعبان".
    return [word for word in names if not clause.after(word).without(Did.SPLIT).head.has(Link.WITH)]


def _is_a_proper_name(clause: Clause, word: Word) -> bool:
    """With a capital, and one of a row: "Walt and Dale and I", "me Bec Josh"."""
    before, after = clause.beside(word, -1), clause.beside(word, 1)
    is_in_a_row = after.has(Link.AND) or before.has(Link.AND, Who.RELATIVE) or (before.has(Ref.ME) and bool(before.via))
    is_a_place = word.follows(Link.IN, Link.FROM, Link.TO) or before.has(UNKNOWN) or after.has(UNKNOWN, AMOUNT)
    return word.has(UNKNOWN) and is_in_a_row and not is_a_place and clause.of([word]).text.istitle()


def _is_a_namesake(clause: Clause, word: Word) -> bool:
    """A word with another meaning that people are also called by: "وردة", "جمعة", or with a capital, "Mark"."""
    if word.has(Who, DEBTOR, Ref, Link, NUMBER) or word.prefix not in ("", "و"):
        return False
    is_a_date = any(clause.sentence.at(word.start, tag) for tag in ("weekday", "month"))
    return word.has(CATEGORY) or is_a_date or clause.of([word]).text.istitle()


def _is_an_unlisted_name(clause: Clause, word: Word) -> bool:
    before, after = clause.beside(word, -1), clause.beside(word, 1)
    follows_me = before.has(Ref.ME) and clause.beside(before, -1).has(Pause, Link)
    is_joined = word.prefix == "و" or before.has(Link.AND, Link.WITH, Pause.COMMA, Pause.COLON) or follows_me
    is_joined |= before.has(Who.RELATIVE) and after.has(Link.AND)
    is_unlisted = word.has(UNKNOWN) or (
        before.has(Link.WITH, Link.AND, Ref.ME, Who, UNKNOWN, PERIOD) and _is_a_namesake(clause, word)
    )
    is_a_description = after.has(Who.NAME) and not after.prefix and not after.has(Link)  # "with flatmates Tom and Jo"
    return (
        is_joined
        and is_unlisted
        and not (before.has(Who.TITLE) or is_a_description or clause.sentence.text(word.start).startswith("ال"))
    )
