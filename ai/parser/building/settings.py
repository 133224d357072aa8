"""Settings, categories and exports."""

from babel.numbers import is_currency

from ai.intents import entries, settings
from ai.intents.files import Export
from ai.intents.questions import Selection
from ai.parser.building.clause import Clause, MisfitError, UnreadableError, builds
from ai.parser.building.mentions import category_meant, category_name
from ai.parser.building.questions import selection
from ai.parser.readers.currencies import code_for


@builds("language")
def language(clause: Clause) -> settings.SetLanguage:
    return settings.SetLanguage(language="ar" if clause.has("arabic") else "en" if clause.has("english") else None)


@builds("currency")
def currency(clause: Clause) -> settings.SetCurrency:
    """Whoever asks for "pounds" while the books are in Egyptian ones may well mean others, and so is asked."""
    phrase = clause.phrase("currency")
    usual = code_for(phrase.core.text, home_currency="")
    if is_currency(usual) and usual != phrase.currency == clause.context.book.currency:
        return settings.SetCurrency()
    return settings.SetCurrency(currency=phrase.currency or phrase.name)


@builds("timezone")
def timezone(clause: Clause) -> settings.SetTimezone:
    return settings.SetTimezone(timezone=clause.phrase("name").span.name)


@builds("export")
def export(clause: Clause) -> Export:
    where = selection(clause, Selection())
    is_a_part = where not in (Selection(), Selection(ever=True))
    kind = clause.trait("json", "csv", "xlsx", "beancount")
    return Export.model_validate({"format": kind, "where": where if is_a_part else None})


def _own_category(clause: Clause) -> str | None:
    return category_name(clause.phrase("category")) or clause.name("category")


@builds("category_add")
def add_category(clause: Clause) -> entries.AddCategory:
    if not clause.marks("name"):  # A parent is never said alone.
        return entries.AddCategory(name=clause.phrase("category").span.name)
    return entries.AddCategory(name=clause.phrase("name").span.name, parent=_own_category(clause))


@builds("category_rename")
def rename_category(clause: Clause) -> entries.RenameCategory:
    if clause.phrase("category").runs[1:]:
        raise MisfitError
    return entries.RenameCategory(category=_own_category(clause), name=clause.phrase("name").span.name_after_to)


@builds("category_remove")
def remove_category(clause: Clause) -> entries.RemoveCategory:
    return entries.RemoveCategory(category=_own_category(clause))


@builds("teach")
def teach(clause: Clause) -> entries.TeachWord:
    word, category = clause.name("which"), category_meant(clause.phrase("category"))
    if not (word and category):
        raise UnreadableError
    return entries.TeachWord(word=word, category=category)
