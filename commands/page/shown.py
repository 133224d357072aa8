"""The entries that a screen shows, as a filter and as a file."""

import re
from dataclasses import replace
from decimal import Decimal

from ai.intents.page import ExportShown, Shown
from ai.intents.questions import Query, Selection
from commands.books.subjects import narrowed
from commands.files.exporting import table_of
from commands.reports.scopes import scope_of
from commands.turn import Errand, Turn
from commands.turn.registry import Outcome, errand
from commands.turn.reply import File, Reply
from locales.folding import fold
from storage.books.filters import Filter, Subject
from storage.money import AmountError, Money

_FIGURE = re.compile(r"\d{1,12}(\.\d{1,3})?")
_LIST = Query(measure="list")


async def filter_of(shown: Shown, turn: Turn) -> Filter:
    """As the chat would read the same selection."""
    where = (await scope_of(shown, _LIST, turn)).filter
    if shown.account_id:  # the others' shares of a bill left the account too
        where = replace(narrowed(where, Subject(accounts=[shown.account_id])), not_roles=())
    if shown.search:
        where = await _searched(where, shown.search, turn)
    return replace(where, payee=shown.payee)


async def _searched(where: Filter, text: str, turn: Turn) -> Filter:
    """A figure is an amount, and #word a tag."""
    if _FIGURE.fullmatch(figure := fold(text).replace(",", "").replace("٫", ".")):
        currencies = {account.currency for account in turn.ledger.accounts.values()}
        return replace(where, amounts=[money for code in currencies if (money := _held(Decimal(figure), code))])
    found = await scope_of(Selection(tags=(text,)) if text.startswith("#") else Selection(words=(text,)), _LIST, turn)
    # A search shows what has the words, and does not fall back on their category as a question does.
    if any(topic.remark for topic in found.topics):
        return replace(where, ids=())
    return replace(where, about=(*where.about, *found.filter.about))


def _held(figure: Decimal, currency: str) -> Money | None:
    try:
        return Money.of(figure, currency)
    except AmountError:
        return None


@errand
async def export_shown(intent: ExportShown, errand: Errand) -> Outcome:
    return Reply(text=errand.say("web.exported"), file=await sheet(intent, errand))


async def sheet(intent: ExportShown, errand: Errand) -> File:
    async with errand.database.read() as connection:
        where = await filter_of(intent.where, errand.turn(connection, ""))
    file, _ = await table_of(where, intent.format, errand)
    return file
