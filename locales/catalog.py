"""Replies' wording, from each language's gettext catalogs in `messages/`. A message's id is a key, not English."""

from functools import cache
from io import BytesIO

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations

from locales import Language, folder


def template(language: Language, key: str, count: int | None = None) -> str:
    translations = _translations(language)
    found = translations.gettext(key) if count is None else translations.ngettext(key, key, count)
    if found == key:
        raise KeyError(f"the {language} catalog lacks {key}")
    return found


def catalog(language: Language) -> Catalog:
    merged = Catalog(locale=language, fuzzy=False)
    for path in sorted((folder(language) / "messages").glob("*.po")):
        with path.open("rb") as file:
            for message in read_po(file, locale=language, abort_invalid=True):
                if message.id:
                    merged[message.id] = message
    return merged


@cache
def _translations(language: Language) -> Translations:
    """Compiled in memory, so that a checkout and a wheel both need no build step."""
    compiled = BytesIO()
    write_mo(compiled, catalog(language))
    compiled.seek(0)
    return Translations(compiled)
