"""Replies' wording, from each language's gettext catalogs in `messages/`. A message's id is a key, not English."""

from collections.abc import Callable
from functools import cache
from gettext import c2py

from babel.messages import Catalog
from babel.messages.pofile import read_po

from locales import Language, folder


def template(language: Language, key: str, count: int | None = None) -> str:
    message = catalog(language).get(key)
    if message is None or not message.string:
        raise KeyError(f"the {language} catalog lacks {key}")
    forms = message.string
    return forms if isinstance(forms, str) else forms[_plural_form(language)(1 if count is None else count)]


@cache
def catalog(language: Language) -> Catalog:
    """Read as it is written, so that a checkout and a wheel both need no build step."""
    merged = Catalog(locale=language, fuzzy=False)
    for path in sorted((folder(language) / "messages").glob("*.po")):
        with path.open("rb") as file:
            for message in read_po(file, locale=language, abort_invalid=True):
                if message.id:
                    merged[message.id] = message
    return merged


@cache
def _plural_form(language: Language) -> Callable[[int], int]:
    return c2py(catalog(language).plural_expr)
