"""Says in a line what an intent would do: "Save an expense: 250 EGP · fuel · yesterday"."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from pydantic import BaseModel

from ai.intents import Intent
from ai.intents.entries import SendEntry
from ai.intents.questions import Selection
from ai.intents.talk import Notice
from commands.books.lookup import exact
from commands.books.targets import Aimed, resolve
from commands.turn import Turn
from commands.turn.reply import Ask, RefusalError
from commands.turn.voice import shortened
from storage.books.membership import groups_of
from storage.books.queries import entries_by_id
from storage.records import ACCOUNT_TYPES

_LONGEST_TEXT = 40
_MOST_NAMED = 2  # entries
_VARIANTS = {
    "record_entry": "kind",
    "record_debt": "direction",
    "query": "measure",
    "trade_gold": "side",
    "show_card": "what",
}
_SUMS = (
    "amount",
    "balance",
    "change",
    "fee",
    "share",
    "above",
    "below",
    "left",
    "monthly",
    "down",
    "credit_limit",
    "gram_price",
)
# These have their own words in the catalog, as `reading.field.NAME`, or one line for each value.
_WORDED = (
    "fee",
    "change",
    "above",
    "below",
    "not_categories",
    "not_words",
    "not_accounts",
    "against",
    "to_account",
    "ever",
    "reverse",
    "in_full",
    "take_back",
    "limit",
    "tags",
    "grams",
    "karat",
    "months",
    "monthly",
    "down",
    "paid",
    "billed",
    "credit_limit",
    "statement_day",
    "due_day",
    "gram_price",
    "due",
    "late",
    "half",
    "weekly",
    "payer",
    "later_by",
    "share",
    "people",
    "day",
    "turn",
    "times",
    "starts",
    "received",
    "rate",
)
_CHOICES = ("kind", "kinds", "by", "per", "type", "every", "way")
_UNSAID = (
    "answers",
    "target",
    "currency",
    "payee",
    "digits",
    "teach",
    "details",
    "order",
    "style",
    "chart",
    "of",
    "what",
)


async def label_of(intent: Intent, turn: Turn) -> str:
    if isinstance(intent, Notice):
        return turn.say(intent.message, **intent.values)
    if isinstance(intent, SendEntry) and not await groups_of(turn.connection, turn.context.user.id):
        raise RefusalError("send.no_group")
    variant = _VARIANTS.get(intent.key)
    key = f"reading.{intent.key}.{getattr(intent, variant)}" if variant else f"reading.{intent.key}"
    what = await _aimed_at(intent, turn) if isinstance(intent, Aimed) else ""
    details = " · ".join(dict.fromkeys(_details(intent, turn, variant)))
    return ": ".join(filter(None, [turn.say(key, what=what), details]))


async def _aimed_at(intent: Aimed, turn: Turn) -> str:
    """Looking it up must leave the conversation as it is."""
    found = await resolve(intent, replace(turn, dialogue=turn.dialogue.model_copy()))
    if isinstance(found, Ask):
        return intent.target.words or turn.say("reading.an_entry")
    if len(found) > _MOST_NAMED:
        return turn.say("reading.entries", count=len(found))
    entries = await entries_by_id(turn.connection, turn.book_id, found)
    named = [f"{turn.say.gist(entry)} {turn.say.write(entry.amount)}" for entry in entries]
    return turn.say.write(named)


def _details(said: BaseModel, turn: Turn, variant: str | None = None) -> Iterator[str]:
    fields, say = type(said).model_fields, turn.say
    currency = getattr(said, "currency", None)
    if currency and not any(getattr(said, name, None) for name in _SUMS):
        yield currency
    for name, value in said:
        is_implied = name == "category" and getattr(said, "note", None)
        if value == fields[name].default or name in (variant, *_UNSAID) or is_implied:
            continue
        shown = _shown(name, value, currency or turn.context.book.currency, turn)
        if name in _WORDED and not (name == "people" and isinstance(said, Selection)):
            yield say(f"reading.field.{name}", value=shown)
        elif not isinstance(value, bool):
            yield shown


def _shown(name: str, value: object, currency: str, turn: Turn) -> str:
    say = turn.say
    match value:
        case BaseModel():
            return " · ".join(_details(value, turn)) or say("period.this_month")
        case tuple():
            return say.write([_shown(name, item, currency, turn) for item in value])
        case Decimal() if name in _SUMS:
            return say.write(exact(value, currency))
        case str() if name in _CHOICES:
            return say(f"reading.choice.{value}")
        case str() if "categor" in name:
            return say.category(shortened(value, _LONGEST_TEXT))
        case str() if value in ACCOUNT_TYPES:
            return say(f"account.type.{value}")
        case str():
            return say.write(shortened(value, _LONGEST_TEXT))
    return say.write(value)
