"""The settings that an undo takes back: a book's currency and payday, and a user's time zone."""

from storage.books.actions import Action
from storage.schema.books import books
from storage.schema.people import users


async def change_settings(action: Action, **settings: object) -> None:
    for name, value in settings.items():
        table, row_id = (books, action.book_id) if name in books.c else (users, action.user_id)
        await action.update(table, row_id, **{name: value})
