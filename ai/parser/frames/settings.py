"""Language, currency, time zone, categories and export."""

from typing import Literal, cast

from ai.intents import Intent
from ai.intents.entries import AddCategory, ListCategories, TeachWord
from ai.intents.files import Export
from ai.intents.settings import Invite, LinkWeb, SetCurrency, SetLanguage, SetTimezone, ShowSettings
from ai.parser.clause import GLUE, Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    CURRENCY,
    PERIOD,
    Ask,
    Did,
    Do,
    Doubt,
    Format,
    Link,
    Mod,
    Noun,
    Tongue,
)
from ai.parser.grammar.doubts import is_order
from ai.parser.grammar.names import given_name
from locales import Language
from locales.regions import find_timezone

FileFormat = Literal["json", "csv", "xlsx", "beancount"]

_SETTINGS = (Noun.SETTINGS, Noun.CURRENCY, Noun.TIMEZONE, Noun.LANGUAGE)
_WANTING = (Do.SET, Doubt.WISH, Mod.DEFAULT, Did.MOVED)
_OF_A_FILE = (Noun.FILE, Noun.DATA, Noun.SPENDING, Noun.ENTRIES, Noun.ACCOUNTS, Do.SHOW, Doubt.WISH, Ask.MARK)


def setting(clause: Clause) -> Intent | None:
    if not clause.has(*_SETTINGS, Tongue, Mod.LIVES, Do.INVITE, Noun.WEB) or clause.has(AMOUNT):
        return None
    if _is_shown(clause):
        return ShowSettings()
    if not is_order(clause):
        return None
    return _language(clause) or _currency(clause) or _timezone(clause) or _access(clause)


def export(clause: Clause) -> Export | None:
    is_sent = clause.has(Format) and clause.only(
        Format, Do.SHOW, Did.MOVED, Doubt.WISH, Do.CREATE, Noun, PERIOD, Ask.MARK, Doubt.PLAN
    )
    is_a_file = clause.has(Noun.FILE) and clause.has(Do.SHOW, Doubt.WISH) and clause.only(*_OF_A_FILE)
    is_asked = clause.has(Do.EXPORT) and clause.strays < 2 and not clause.has(AMOUNT, CATEGORY) and is_order(clause)
    if not (is_sent or is_a_file or is_asked):
        return None
    named = clause.cue(Format)
    return Export(format=cast(FileFormat, named.name.lower()) if named else None)


def categories(clause: Clause) -> Intent | None:
    if (clause.has(AMOUNT, Noun.SPENDING, Did.PAID, Noun.BUDGET) and not clause.has(Mod.ALWAYS)) or clause.has(Ask.HOW):
        return None
    if clause.has(Noun.CATEGORIES) and clause.only(Noun.CATEGORIES, Ask, Do.SHOW, Mod.HAS, Noun.LIST):
        return ListCategories()
    marker = clause.first(Noun.CATEGORY)
    is_new = marker and (clause.has(Mod.NEW) or clause.before(marker).has(Do.CREATE, Do.ADD, Doubt.WISH))
    if marker and is_new and not marker.follows(Link.IN, Link.TO, Link.ON) and not clause.has(Do.SET, Ask.WHAT):
        named = clause.after(marker).trimmed(*GLUE, Mod.NEW) or clause.before(marker).without(Do, Doubt.WISH).trimmed(
            *GLUE, Mod.NEW
        )
        return AddCategory(name=given_name(clause) or named.name)
    return _teaching(clause)


def _is_shown(clause: Clause) -> bool:
    is_asked = clause.has(Noun.SETTINGS) or (clause.has(*_SETTINGS) and clause.has(Ask.WHAT, Do.SHOW))
    return is_asked and clause.only(*_SETTINGS, Ask, Do.SHOW, Mod.DEFAULT, Mod.HAS) and not clause.context.about


def _language(clause: Clause) -> SetLanguage | None:
    around = (Do.SPEAK, Ask.MARK, Mod.ALWAYS, *_WANTING)
    if not clause.has(Tongue, Noun.LANGUAGE) or not clause.only(Tongue, Noun.LANGUAGE, *around):
        return None
    tongue = clause.of(clause.all(Tongue)[-1:]).cue(Tongue)
    return SetLanguage(language=cast(Language, tongue.name.lower()) if tongue else None)


def _currency(clause: Clause) -> SetCurrency | None:
    is_an_entrys = clause.context.about or clause.has(Mod.WAS)
    if is_an_entrys or not clause.has(Noun.CURRENCY) or not clause.only(Noun.CURRENCY, CURRENCY, Ask.MARK, *_WANTING):
        return None
    return SetCurrency(currency=clause.of(clause.all(CURRENCY)[-1:]).get(CURRENCY))


def _timezone(clause: Clause) -> SetTimezone | None:
    """By its name, or by where the user lives, if that is a place with a zone."""
    if (marker := clause.first(Noun.TIMEZONE)) and clause.strays < 4:
        return SetTimezone(timezone=clause.after(marker).trimmed(*GLUE, Do.SET).name)
    verb = clause.first(Mod.LIVES)
    place = clause.after(verb).trimmed(*GLUE).name if verb and clause.before(verb).only() else None
    return SetTimezone(timezone=place) if place and find_timezone(place) else None


def _access(clause: Clause) -> Invite | LinkWeb | None:
    is_wanted = clause.has(Do.INVITE) and clause.has(Doubt.WISH, Do) and not clause.strays
    if is_wanted or (clause.opens_with(Do.INVITE) and clause.strays < 2):
        return Invite()
    return LinkWeb() if clause.has(Noun.WEB) and clause.has(Do.LINK) else None


def _teaching(clause: Clause) -> TeachWord | None:
    """ "From now on, Zooba is food"."""
    named = clause.all(CATEGORY_NAME)
    if not named or clause.has(AMOUNT, Ask) or not clause.has(Mod.ALWAYS):
        return None
    word = clause.before(named[-1]).without(Mod.ALWAYS, Do, Did.PUT, Noun.CATEGORY, Noun.SOMETHING).trimmed(*GLUE)
    return TeachWord(word=word.text, category=named[-1][CATEGORY_NAME]) if 0 < len(word) <= 3 else None
