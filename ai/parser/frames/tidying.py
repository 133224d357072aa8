"""Renaming or removing a category, reopening a closed account, and taking back what was just set."""

from ai.intents import Intent
from ai.intents.accounts import ReopenAccount
from ai.intents.entries import RemoveCategory, RenameCategory
from ai.parser.clause import GLUE, Clause
from ai.parser.cues import AMOUNT, CATEGORY, Ask, Do, Doubt, Link, Mod, Noun, Type
from ai.parser.frames.afterthoughts import afterthought
from ai.parser.grammar.doubts import is_order
from ai.parser.grammar.mentions import ACCOUNT_WORDS
from ai.parser.grammar.names import name_in

_ASKING = (*GLUE, Doubt.WISH, Ask.MARK)
_OF_OTHER_THINGS = (AMOUNT, Noun.BUDGET, Noun.ENTRY, Noun.ENTRIES, Noun.ACCOUNT)
_LONGEST_NAME = 4  # words


def request(clause: Clause) -> Intent | tuple[Intent, ...] | None:
    return afterthought(clause) or _reopening(clause) or _category_change(clause)


def _reopening(clause: Clause) -> ReopenAccount | None:
    verb = next(clause.sentence.find("reopen"), None)
    if verb is None or clause.has(AMOUNT, Doubt.NEGATION):
        return None
    if not clause.of(word for word in clause if word.end <= verb.start).only(*_ASKING):
        return None
    rest = clause.of(word for word in clause if word.end > verb.end)
    named = rest.trimmed(*_ASKING, Noun.ACCOUNT)
    if len(named) > _LONGEST_NAME:
        return None
    kind = named.cue(Type) if len(named) == 1 else None
    return ReopenAccount(account=kind.name.lower() if kind else named.text or None)


def _category_change(clause: Clause) -> Intent | None:
    verb = clause.first(Do.RENAME, Do.DELETE, Do.SET)
    if verb is None or clause.has(*_OF_OTHER_THINGS) or not clause.before(verb).only(*_ASKING):
        return None
    rest = clause.after(verb)
    if verb.has(Do.DELETE):
        return _removal(rest) if rest.has(Noun.CATEGORY) and is_order(clause) else None
    return _renaming(rest) if (verb.has(Do.RENAME) or rest.has(Noun.NAME)) and is_order(clause) else None


def _removal(rest: Clause) -> RemoveCategory | None:
    """ "Delete the taxi from that category" is about an entry."""
    named = _name(rest)
    is_an_entrys = rest.via(Link.FROM, Link.IN).has(Noun.CATEGORY) or len(named) > _LONGEST_NAME
    return None if is_an_entrys else RemoveCategory(category=named.text or None)


def _renaming(rest: Clause) -> RenameCategory | None:
    """Without the word "category", only of one that the user added."""
    start = next((word for word in rest if word.has(Link.TO) or word.follows(Link.TO)), None)
    old = _name(rest.before(start) if start else rest)
    if not (rest.has(Noun.CATEGORY) or _is_own(old)):
        return None
    if start is None:  # An attached "to" cannot be told from an unknown name's first letter, so that is asked for.
        return RenameCategory(category=old.get(CATEGORY) if _is_own(old) else old.text or None)
    new = name_in(rest.since(start))
    return RenameCategory(category=old.text or None, name=(new.name if start is new.head else new.text) or None)


def _name(words: Clause) -> Clause:
    return words.trimmed(*_ASKING, Noun.CATEGORY, Noun.NAME, Mod.NEW)


def _is_own(words: Clause) -> bool:
    own = {term.phrase for term in words.context.terms if term.kind == "category"}
    return words.head.has(CATEGORY) and words.head[CATEGORY] in own and not words.has(*ACCOUNT_WORDS)
