"""Filing a shop under a category by a tap. Its entries left as Other follow, and so do its later ones."""

from dataclasses import replace

from ai.intents.files import FileShop, Reconcile, Review
from commands.books.categories import named_category
from commands.books.lookup import fitting, own_categories
from commands.turn import Turn
from commands.turn.registry import Outcome, command
from commands.turn.reply import Ask, Button, Reply
from storage.books.bulk import Change
from storage.books.shops import unsorted_at, unsorted_shops
from storage.books.terms import set_term
from storage.records import EXPENSE_CATEGORIES, INCOME_CATEGORIES, Term

MOST_SHOPS = 30
_MOST_OWN = 11  # categories, on buttons


@command
async def file_shop(intent: FileShop, turn: Turn) -> Outcome:
    if intent.entry_id:
        return await _for_an_entry(intent, intent.entry_id, turn)
    lines = [await _teach(intent.shop, intent.category, turn)] if intent.shop and intent.category else []
    passed = [*intent.passed, *([intent.shop] if intent.shop and intent.category else [])]
    shops = await unsorted_shops(turn.connection, turn.book_id, intent.review.action_id or 0, MOST_SHOPS)
    if (shop := next((one for one in shops if one.name not in passed), None)) is None or len(passed) == MOST_SHOPS:
        rest = Reconcile(review=intent.review.model_copy(update={"action_id": None}))
        more = [Button(label=turn.say("review.rest"), intent=rest)] if rest.review != Review() else []
        return Reply(text="\n".join(filter(None, [*lines, turn.say("shop.done")])), buttons=more)
    question = turn.say("shop.ask", shop=shop.name, amount=shop.spent, rows=shop.rows)
    asked = FileShop(review=intent.review, shop=shop.name, passed=passed)
    return Ask(asked, "category", "\n\n".join(filter(None, [*lines, question])), _choices(turn), passing=True)


async def _for_an_entry(intent: FileShop, entry_id: int, turn: Turn) -> Outcome:
    entry = (await turn.ledger.transaction(entry_id)).main
    if intent.category is None:
        question = turn.say("shop.ask_entry", entry=turn.say.entry(entry, turn.ledger.accounts))
        return Ask(intent, "category", question, _choices(turn, is_income=entry.kind == "income"), passing=True)
    category = fitting(await named_category(intent.category, turn), entry.kind) or "other"
    turn.referred.add(entry.id)
    saved = await turn.ledger.amend(entry, replace(entry, category=category))
    taught = await _teach(entry.payee, category, turn) if entry.payee else ""
    return Reply(
        text=f"{turn.say('entry.corrected', entry=turn.say.entry(saved, turn.ledger.accounts))}\n{taught}".strip()
    )


async def _teach(shop: str, name: str, turn: Turn) -> str:
    if (category := await named_category(name, turn)) == "other":
        return ""
    await turn.ledger.change(unsorted_at(turn.book_id, shop), Change(category=category))
    await set_term(turn.action, Term("word", shop, category))
    return turn.say("category.learnt", word=shop, category=turn.say.category(category))


def _choices(turn: Turn, *, is_income: bool = False) -> dict[str, str]:
    names = INCOME_CATEGORIES if is_income else (*own_categories(turn)[:_MOST_OWN], *EXPENSE_CATEGORIES)
    return {turn.say.category(name): name for name in names}
