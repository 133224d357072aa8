"""An expense saved under a name: "my usual"."""

from ai.intents import Intent
from ai.intents.plans import ListShortcuts, RemoveShortcut, SaveShortcut, UseShortcut
from ai.parser.clause import Clause
from ai.parser.cues import AMOUNT, CATEGORY, DATE, SHORTCUT, Ask, Did, Do, Link, Mod, Noun, Pause
from ai.parser.doubts import doubt
from ai.parser.names import given_name
from ai.parser.notes import category, note

_SAVING = (Do.KEEP, Do.CREATE, Do.ADD, Do.SET, Do.RENAME, Mod.IS, Mod.ALWAYS, Pause.COLON, Noun.NAME)
_OF_A_USE = (SHORTCUT, Noun.USUAL, AMOUNT, DATE, Do.RECORD, Do.ADD, Did.GOT, Did.WENT, Did.BOUGHT, Did.PAID, CATEGORY)


def shortcut(clause: Clause) -> Intent | None:
    if clause.has(Noun.SHORTCUT, SHORTCUT, Noun.USUAL) and clause.has(Do.DELETE):
        return RemoveShortcut(name=clause.get(SHORTCUT)) if clause.has(Noun.SHORTCUT) else None
    if clause.has(Noun.SHORTCUT) and clause.only(Noun.SHORTCUT, Ask.WHAT, Ask.MARK, Do.SHOW, Mod.HAS):
        return ListShortcuts()
    if _is_being_saved(clause):
        return _save_shortcut(clause)
    if clause.has(SHORTCUT, Noun.USUAL) and clause.only(*_OF_A_USE) and not doubt(clause.without(SHORTCUT)):
        return UseShortcut(name=clause.get(SHORTCUT), amount=clause.amount, date=clause.date)
    return None


def _is_being_saved(clause: Clause) -> bool:
    is_kept_as = clause.has(Do.KEEP) and clause.has(Noun.NAME, Pause.QUOTE, Link.AS)
    if not (clause.has(Noun.SHORTCUT, Noun.USUAL) or is_kept_as) or clause.has(Ask.HOW, Ask.WHAT, Do.DELETE):
        return False
    return clause.has(*_SAVING) or (clause.has(Noun.SHORTCUT) and clause.has(AMOUNT))


def _save_shortcut(clause: Clause) -> SaveShortcut:
    label = clause.first(Noun.USUAL)
    marker = clause.first(Link.AS) or clause.first(Noun.SHORTCUT)
    named = (
        clause.after(marker).trimmed(Pause, Noun.SHORTCUT, Link.THE).until(Pause, AMOUNT, Mod.IS) if marker else None
    )
    name = (
        given_name(clause.until(Pause.COLON))
        or (clause.of([label]).name if label else named.text if named else None)
        or None
    )
    words = set((name or "").split())
    what = clause.of(
        word for word in clause.all(CATEGORY, AMOUNT) if not words.issuperset(clause.of([word]).text.split())
    )
    what = what if what.has(CATEGORY) else clause.of(clause.all(CATEGORY, AMOUNT))
    return SaveShortcut(
        name=name, amount=clause.amount, currency=clause.currency, category=category(what), note=note(what)
    )
