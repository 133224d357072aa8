"""The user's own categories, and the words that they teach."""

from ai.intents.entries import AddCategory, ListCategories, RemoveCategory, RenameCategory, TeachWord
from commands.books.lookup import find_category, known_category, own_categories, short_name
from commands.turn import Turn
from commands.turn.registry import Outcome, command
from commands.turn.reply import Ask, RefusalError, Reply
from storage.books import categories
from storage.books.queries import entries_by_id
from storage.books.terms import set_term
from storage.records import EXPENSE_CATEGORIES, INCOME_CATEGORIES, Entry, Term

_LONGEST_LESSON = 3  # words: a longer note will not be typed again


@command
async def add_category(intent: AddCategory, turn: Turn) -> Outcome:
    if intent.name is None:
        return Ask(intent, "name", turn.say("category.ask_name"))
    if known := find_category(intent.name, turn):
        raise RefusalError("category.exists", name=turn.say.category(known))
    if intent.parent:
        name, parent = short_name(intent.name), await named_category(intent.parent, turn)
        await categories.add_category(turn.action, name, await _id_of(parent, turn))
        return Reply(text=turn.say("category.added_under", name=name, parent=turn.say.category(parent)))
    return Reply(text=turn.say("category.added", name=await named_category(intent.name, turn)))


@command
async def rename_category(intent: RenameCategory, turn: Turn) -> Outcome:
    old = _own(intent, turn)
    if isinstance(old, Ask):
        return old
    if intent.name is None:
        return Ask(RenameCategory(category=old), "name", turn.say("category.ask_new_name", name=old))
    new = short_name(intent.name)
    if (known := find_category(new, turn)) and known != old:
        raise RefusalError("category.exists", name=turn.say.category(known))
    await categories.rename_category(turn.action, await _id_of(old, turn), new)
    await _reread_entries_in_mind(turn)
    return Reply(text=turn.say("category.renamed", old=old, new=new))


@command
async def remove_category(intent: RemoveCategory, turn: Turn) -> Outcome:
    name = _own(intent, turn)
    if isinstance(name, Ask):
        return name
    await categories.remove_category(turn.action, await _id_of(name, turn))
    await _reread_entries_in_mind(turn)
    return Reply(text=turn.say("category.removed", name=name, other=turn.say.category("other")))


@command
async def teach_word(intent: TeachWord, turn: Turn) -> Outcome:
    word = short_name(intent.word)
    return Reply(text=await teach(word, await named_category(intent.category, turn), turn))


@command
async def list_categories(intent: ListCategories, turn: Turn) -> Outcome:
    spending = " · ".join(map(turn.say.category, (*EXPENSE_CATEGORIES, *own_categories(turn))))
    income = " · ".join(map(turn.say.category, INCOME_CATEGORIES))
    return Reply(text=turn.say("categories.list", spending=spending, income=income))


async def named_category(name: str, turn: Turn) -> str:
    """Added, if it is new."""
    if known := find_category(name, turn):
        return known
    return (await categories.add_category(turn.action, short_name(name))).name


async def learn(entry: Entry, turn: Turn) -> list[str]:
    """From a corrected category. Returns what to tell the user."""
    if entry.category and 0 < len(entry.note.split()) <= _LONGEST_LESSON:
        return [await teach(entry.note, entry.category, turn)]
    return []


async def teach(word: str, category: str, turn: Turn) -> str:
    await set_term(turn.action, Term("word", word, category))
    return turn.say("category.learnt", word=word, category=turn.say.category(category))


def _own(intent: RenameCategory | RemoveCategory, turn: Turn) -> str | Ask:
    own, category = own_categories(turn), known_category(intent.category, turn)
    if category in own:
        return category
    if category or not own:
        raise RefusalError("category.only_own")
    return Ask(intent, "category", turn.say("category.ask_which"), {name: name for name in own})


async def _id_of(name: str, turn: Turn) -> int:
    known = await categories.read_categories(turn.connection, turn.book_id)
    return next((category.id for category in known if category.name == name), 0)


async def _reread_entries_in_mind(turn: Turn) -> None:
    """Or "same again" would bring the old name back."""
    dialogue = turn.dialogue
    dialogue.entries, dialogue.focus = [
        await entries_by_id(turn.connection, turn.book_id, [entry.id for entry in held])
        for held in (dialogue.entries, dialogue.focus)
    ]
