"""The user's own categories, and the words that they teach."""

from ai.intents.entries import AddCategory, ListCategories, TeachWord
from commands.lookup import find_category, own_categories, short_name
from commands.registry import Outcome, command
from commands.reply import Ask, RefusalError, Reply
from commands.turn import Turn
from storage.records import EXPENSE_CATEGORIES, INCOME_CATEGORIES, Entry, Term
from storage.terms import set_term

_LONGEST_LESSON = 3  # words: a longer note will not be typed again


@command
async def add_category(intent: AddCategory, turn: Turn) -> Outcome:
    if intent.name is None:
        return Ask(intent, "name", turn.say("category.ask_name"))
    if known := find_category(intent.name, turn):
        raise RefusalError("category.exists", name=turn.say.category(known))
    return Reply(text=turn.say("category.added", name=await named_category(intent.name, turn)))


@command
async def teach_word(intent: TeachWord, turn: Turn) -> Outcome:
    word = short_name(intent.word)
    return Reply(text=await _teach(word, await named_category(intent.category, turn), turn))


@command
async def list_categories(intent: ListCategories, turn: Turn) -> Outcome:
    spending = " · ".join(map(turn.say.category, (*EXPENSE_CATEGORIES, *own_categories(turn))))
    income = " · ".join(map(turn.say.category, INCOME_CATEGORIES))
    return Reply(text=turn.say("categories.list", spending=spending, income=income))


async def named_category(name: str, turn: Turn) -> str:
    """Added, if it is new."""
    if known := find_category(name, turn):
        return known
    name = short_name(name)
    await set_term(turn.action, Term("category", name, name))
    return name


async def learn(entry: Entry, turn: Turn) -> list[str]:
    """From a corrected category. Returns what to tell the user."""
    if entry.category and 0 < len(entry.note.split()) <= _LONGEST_LESSON:
        return [await _teach(entry.note, entry.category, turn)]
    return []


async def _teach(word: str, category: str, turn: Turn) -> str:
    await set_term(turn.action, Term("word", word, category))
    return turn.say("category.learnt", word=word, category=turn.say.category(category))
