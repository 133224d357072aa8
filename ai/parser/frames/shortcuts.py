"""An expense saved under a name: "my usual"."""

from ai.intents import Intent
from ai.intents.plans import ListShortcuts, RemoveShortcut, SaveShortcut, UseShortcut
from ai.parser.clause import Clause
from ai.parser.cues import AMOUNT, CATEGORY, DATE, NUMBER, SHORTCUT, Ask, Did, Do, Link, Mod, Noun, Pause, Talk
from ai.parser.grammar.doubts import doubt
from ai.parser.grammar.names import given_name
from ai.parser.grammar.notes import category, note

_SAVING = (Do.KEEP, Do.CREATE, Do.ADD, Do.SET, Do.RENAME, Mod.IS, Mod.ALWAYS, Pause.COLON, Noun.NAME)
_OF_A_USE = (SHORTCUT, Noun.USUAL, AMOUNT, DATE, Do.RECORD, Do.ADD, Did.GOT, Did.WENT, Did.BOUGHT, Did.PAID, CATEGORY)
_HOW_MANY = range(1, 6)


def shortcut(clause: Clause) -> Intent | tuple[Intent, ...] | None:
    if not clause.has(Noun.SHORTCUT, SHORTCUT, Noun.USUAL, Mod.WHEN_I_SAY, Do.KEEP):
        return None
    if clause.has(Noun.SHORTCUT, SHORTCUT, Noun.USUAL) and clause.has(Do.DELETE):
        return RemoveShortcut(name=clause.get(SHORTCUT)) if clause.has(Noun.SHORTCUT) else None
    if clause.has(Noun.SHORTCUT) and clause.only(Noun.SHORTCUT, Ask.WHAT, Ask.MARK, Do.SHOW, Mod.HAS):
        return ListShortcuts()
    if clause.head.has(Mod.WHEN_I_SAY) and clause.has(AMOUNT) and (named := _cue_word(clause)):
        return _saved_as(named.text, clause.after(named.words[-1]))
    if _is_being_saved(clause):
        return _save_shortcut(clause)
    return _uses(clause) if _is_used(clause) else None


def _uses(clause: Clause) -> tuple[UseShortcut, ...]:
    """A small number before its name is how many: "2 usual"."""
    use, amount = UseShortcut(name=clause.get(SHORTCUT), date=clause.date), clause.first(AMOUNT)
    is_before_it = amount and not amount[AMOUNT].money and clause.beside(amount, 1).has(SHORTCUT, Noun.USUAL)
    if is_before_it and (count := clause.amount or 0) in _HOW_MANY:
        return (use,) * int(count)
    return (use.model_copy(update={"amount": clause.amount}),)


def _is_used(clause: Clause) -> bool:
    """Chatter may stand apart from it: "long day, my usual again"."""
    word = clause.first(SHORTCUT, Noun.USUAL)
    if word is None or doubt(clause.without(SHORTCUT)) or clause.beside(word, -1).has(Talk.NO):
        return False
    is_apart = word.has(SHORTCUT) and not word.has(CATEGORY) and not clause.has(NUMBER, CATEGORY, Do, Did, Noun.ENTRY)
    return (clause.piece(word) if is_apart else clause).only(*_OF_A_USE)


def _is_being_saved(clause: Clause) -> bool:
    is_kept_as = clause.has(Do.KEEP) and clause.has(Noun.NAME, Pause.QUOTE, Link.AS)
    is_kept_as &= not clause.via(Link.AS).has(AMOUNT)
    is_kept_as &= not clause.until(Pause.QUOTE).has(Noun.BUDGET, Noun.ACCOUNT, Noun.GOAL)
    if not (clause.has(Noun.SHORTCUT, Noun.USUAL) or is_kept_as) or clause.has(Ask.HOW, Ask.WHAT, Do.DELETE):
        return False
    return clause.has(*_SAVING) or (clause.has(Noun.SHORTCUT) and clause.has(AMOUNT))


def _cue_word(clause: Clause) -> Clause | None:
    """The name in "when I say commute, log 10 for the metro"."""
    verb = clause.first(Do.RECORD, Do.ADD)
    return clause.after(clause.head).before(verb).trimmed(Pause) if verb else None


def _save_shortcut(clause: Clause) -> SaveShortcut:
    name = _name(clause)
    words = set((name or "").split())
    what = clause.of(
        word for word in clause if not words.issuperset(clause.of([word]).text.split()) or word.has(AMOUNT)
    )
    return _saved_as(name, what if what.has(CATEGORY) else clause)


def _name(clause: Clause) -> str | None:
    called = clause.first(Noun.NAME)
    if called and (given := _called(clause.after(called).trimmed(Pause, Mod.IS))):
        return given
    if given := given_name(clause.until(Pause.COLON)):
        return given
    if usual := clause.first(Noun.USUAL):
        return clause.of([usual]).name
    marker = clause.first(Link.AS) or clause.first(Noun.SHORTCUT)
    rest = clause.after(marker).trimmed(Pause, Noun.SHORTCUT, Link.THE) if marker else clause.of(())
    return rest.until(Pause, AMOUNT, Mod.IS, Do.RECORD).text or None


def _called(rest: Clause) -> str | None:
    """Up to where it says what the shortcut books, which is the last thing named: "اسمه الاصطباحة قهوة ب 25"."""
    things = rest.after(rest.head).all(CATEGORY)[-1:] if rest.has(AMOUNT) and not rest.has(Pause, Do.RECORD) else []
    name = (rest.before(things[0]) if things else rest).until(Pause, AMOUNT, Do.RECORD)
    return (name.of([name.head, *name.after(name.head).trimmed(Link)]) if name else name).text or None


def _saved_as(name: str | None, what: Clause) -> SaveShortcut:
    things = what.of(what.all(CATEGORY, AMOUNT))
    return SaveShortcut(
        name=name, amount=what.amount, currency=what.currency, category=category(things), note=note(things)
    )
