"""From the user's words for a thing, an account or a person, to the entries that are about it."""

from dataclasses import replace
from functools import cache

from ai.wording import gist, is_called, loosened, wording
from commands.books.lookup import find_category, referred_to
from commands.turn import Turn
from commands.turn.reply import RefusalError
from locales import LANGUAGES
from locales.catalog import template
from locales.stemming import stem, stems
from storage.books.filters import Filter, Subject
from storage.books.groups import same_person
from storage.books.queries import has_any, noted_stems, tags_in_use
from storage.books.tags import as_tags
from storage.records import Account


def narrowed(where: Filter, subject: Subject) -> Filter:
    return replace(where, about=(*where.about, subject))


def category_called(text: str, turn: Turn) -> str | None:
    """By its own name, even in "the food one"."""
    return find_category(text, turn) or find_category(gist(text), turn)


async def tag_called(text: str, turn: Turn) -> str | None:
    """One that the book has, even in "the Dubai trip" or in the other script."""
    known = await tags_in_use(turn.connection, turn.book_id)
    if same := set(as_tags([text])) & known:
        return same.pop()
    said = " ".join(word for word in gist(text).split() if stem(word) not in _words_for_a_trip())
    fitting = [tag for tag in known if is_called(said, name := tag.replace("_", " ")) and is_called(name, text)]
    return fitting[0] if len(fitting) == 1 else None


async def in_notes(text: str, within: Filter, turn: Turn) -> Subject | None:
    """The closest reading of the words that some note there bears out."""
    exact = wording(text)
    if await has_any(turn.connection, narrowed(within, Subject(words=[exact]))):
        return Subject(words=[exact])
    loose = loosened(exact, await noted_stems(turn.connection, within))
    is_found = loose != exact and await has_any(turn.connection, narrowed(within, Subject(words=[loose])))
    return Subject(words=[loose]) if is_found else None


def accounts_meant(ref: str, turn: Turn) -> list[Account]:
    """Closed ones too. With no credit card, "the card" is the bank's."""
    held = [account for account in turn.ledger.accounts.values() if account.type != "debt"]
    if found := referred_to(ref, held, turn) or (referred_to("bank", held, turn) if ref == "card" else []):
        return found
    raise RefusalError("query.no_account")


def about_person(name: str, turn: Turn) -> Subject:
    """Their loans, the entries that name them, and in a group, those that they saved."""
    return Subject(
        words=[wording(name)],
        accounts=[debt.id for debt in turn.ledger.debts if same_person(name, debt.name)],
        members=[member for member, called in turn.say.members.items() if same_person(name, called)],
    )


@cache
def _words_for_a_trip() -> set[str]:
    return {word for language in LANGUAGES for word in stems(template(language, "trip.words"))}
