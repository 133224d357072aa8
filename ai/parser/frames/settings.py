"""Language, currency, time zone, categories and export."""

from typing import Literal, cast

from ai.intents import Intent
from ai.intents.entries import AddCategory, ListCategories, TeachWord
from ai.intents.files import Export
from ai.intents.settings import Invite, LinkWeb, SetCurrency, SetLanguage, SetTimezone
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
from ai.parser.doubts import is_order
from ai.parser.names import given_name
from locales import Language

FileFormat = Literal["json", "csv", "xlsx", "beancount"]

_WANTING = (Do.SET, Doubt.WISH, Mod.DEFAULT, Did.MOVED)
_OF_A_FILE = (Noun.FILE, Noun.DATA, Noun.SPENDING, Noun.ENTRIES, Noun.ACCOUNTS, Do.SHOW, Doubt.WISH, Ask.MARK)


def setting(clause: Clause) -> Intent | None:
    if clause.has(AMOUNT) or not is_order(clause):
        return None
    if clause.has(Tongue, Noun.LANGUAGE) and clause.only(
        Tongue, Noun.LANGUAGE, Do.SPEAK, Ask.MARK, Mod.ALWAYS, *_WANTING
    ):
        tongue = clause.of(clause.all(Tongue)[-1:]).cue(Tongue)
        return SetLanguage(language=cast(Language, tongue.name.lower()) if tongue else None)
    if clause.has(Noun.CURRENCY) and clause.only(Noun.CURRENCY, CURRENCY, Ask.MARK, *_WANTING):
        is_an_entry = clause.context.about or clause.has(Mod.WAS)
        named = clause.all(CURRENCY)
        return None if is_an_entry else SetCurrency(currency=named[-1][CURRENCY] if named else None)
    if (marker := clause.first(Noun.TIMEZONE)) and clause.strays < 4:
        return SetTimezone(timezone=clause.after(marker).trimmed(*GLUE, Do.SET).name)
    if (clause.opens_with(Do.INVITE) and clause.strays < 2) or (
        clause.has(Do.INVITE) and clause.has(Doubt.WISH, Do) and not clause.strays
    ):
        return Invite()
    return LinkWeb() if clause.has(Noun.WEB) and clause.has(Do.LINK) else None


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


def _teaching(clause: Clause) -> TeachWord | None:
    """ "From now on, Zooba is food"."""
    named = clause.all(CATEGORY_NAME)
    if not named or clause.has(AMOUNT, Ask) or not clause.has(Mod.ALWAYS):
        return None
    word = clause.before(named[-1]).without(Mod.ALWAYS, Do, Did.PUT, Noun.CATEGORY, Noun.SOMETHING).trimmed(*GLUE)
    return TeachWord(word=word.text, category=named[-1][CATEGORY_NAME]) if 0 < len(word) <= 3 else None
