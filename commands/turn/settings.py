"""Language, currency and time zone."""

from dataclasses import replace
from zoneinfo import ZoneInfo

from babel import Locale
from babel.core import get_global
from babel.dates import get_timezone_location
from babel.numbers import get_currency_name, get_territory_currencies

from ai.intents.accounts import SetAccountCurrency
from ai.intents.settings import SetCountry, SetCurrency, SetLanguage, SetTimezone, ShowSettings
from ai.intents.talk import Notice
from ai.parser.readers.currencies import code_for
from commands.turn import Turn
from commands.turn.registry import Outcome, command
from commands.turn.reply import Ask, Button, RefusalError, Reply
from commands.turn.voice import Voice, shortened
from locales import LANGUAGES
from locales.catalog import template
from locales.regions import country, find_timezone
from storage.books.filters import SPOKEN_OF, Filter
from storage.books.queries import has_any
from storage.books.settings import change_settings
from storage.books.undo import standing
from storage.talk import threads

_USUAL_CURRENCIES = ("EGP", "SAR", "AED", "KWD", "JOD", "USD", "GBP", "EUR")
_USUAL_ZONES = ("Africa/Cairo", "Asia/Riyadh", "Asia/Dubai", "Asia/Kuwait", "Asia/Amman", "Africa/Casablanca")
_MORE_ZONES = ("Asia/Qatar", "Asia/Bahrain", "Asia/Muscat", "Asia/Baghdad", "Europe/London")
_ECHOED = 40


@command
async def show_settings(intent: ShowSettings, turn: Turn) -> Outcome:
    say, book = turn.say, turn.context.book
    currency, city = _currency_name(book.currency, say), _city(turn.context.user.timezone, say)
    return Reply(text=say("settings.all", currency=currency, city=city, day=book.payday))


@command
async def set_language(intent: SetLanguage, turn: Turn) -> Outcome:
    if intent.language is None:
        choices = {template(language, "language.name"): language for language in LANGUAGES}
        return Ask(intent, "language", turn.say("language.ask"), choices, passing=True)
    await threads.set_language(turn.connection, turn.context.user.id, intent.language)
    turn.say = replace(turn.say, language=intent.language)
    return Reply(text=turn.say("language.set"))


@command
async def set_currency(intent: SetCurrency, turn: Turn) -> Outcome:
    if intent.currency is None:
        shown = turn.say("currency.ask", currency=_currency_name(turn.context.book.currency, turn.say))
        return Ask(intent, "currency", shown, {code: code for code in _USUAL_CURRENCIES}, passing=True)
    if (code := code_for(intent.currency, turn.context.book.currency).upper()) not in _legal_tender():
        raise RefusalError("currency.unknown", name=shortened(intent.currency, _ECHOED))
    old = turn.context.book.currency
    await _change_currency(code, turn)
    done = turn.say("currency.set", currency=_currency_name(code, turn.say))
    names = [account.name for account in turn.ledger.open_accounts if account.currency == old != code]
    if not names or await has_any(turn.connection, Filter(turn.book_id, SPOKEN_OF, currency=old)):
        return Reply(text=done)
    # Nothing has happened in them yet, so they may have been meant in this one all along.
    too = SetAccountCurrency(account=names[0], others=tuple(names[1:]), currency=code)
    button = Button(label=turn.say("button.accounts_too", code=code), intent=too)
    return Reply(text=f"{done}\n{turn.say('account.still_in', code=old)}", buttons=[button])


@command
async def set_timezone(intent: SetTimezone, turn: Turn) -> Outcome:
    if intent.timezone is None:
        shown = _clock("timezone.ask", turn.context.user.timezone, turn)
        return Ask(intent, "timezone", shown, {_city(zone, turn.say): zone for zone in _USUAL_ZONES}, passing=True)
    if (zone := find_timezone(intent.timezone)) is None:
        raise RefusalError("timezone.unknown", name=shortened(intent.timezone, _ECHOED))
    await change_settings(turn.action, timezone=zone)
    return Reply(text=_clock("timezone.set", zone, turn))


def offer_countries(turn: Turn) -> Reply:
    """No question is left open, so the buttons hold nothing up, and work however late."""
    say, names = turn.say, Locale(turn.say.language).territories
    currency, city = _currency_name(turn.context.book.currency, say), _city(turn.context.user.timezone, say)
    buttons = [
        Button(label=names[country(zone)], intent=SetCountry(timezone=zone)) for zone in _USUAL_ZONES + _MORE_ZONES
    ]
    other = Button(label=say("country.other"), intent=Notice(message="country.how"))
    return Reply(text=say("country.offer", currency=currency, city=city), buttons=[*buttons, other])


@command
async def set_country(intent: SetCountry, turn: Turn) -> Outcome:
    return Reply(text="\n".join(await _move_to(intent.timezone, turn)))


async def settle_in(currency: str, turn: Turn) -> list[str]:
    """One who begins their books with an account in a country's own currency lives there. Returns what was set."""
    book, user = turn.context.book, turn.context.user
    if currency == book.currency or book.shared or await standing(turn.connection, book.id, user.id, None):
        return []
    zone = next((zone for zone in _USUAL_ZONES + _MORE_ZONES if _currency_in(zone) == currency), None)
    return await _move_to(zone, turn) if zone else []


async def _move_to(zone: str, turn: Turn) -> list[str]:
    await _change_currency(currency := _currency_in(zone), turn)
    await change_settings(turn.action, timezone=zone)
    return [turn.say("currency.set", currency=_currency_name(currency, turn.say)), _clock("timezone.set", zone, turn)]


async def _change_currency(code: str, turn: Turn) -> None:
    """For the rest of this message too."""
    await change_settings(turn.action, currency=code)
    turn.context = replace(turn.context, book=replace(turn.context.book, currency=code))


def _currency_in(zone: str) -> str:
    return str(get_territory_currencies(country(zone) or "")[0])


def _legal_tender() -> set[str]:
    """Now or in the past. ISO 4217 also has codes for metals, for tests and for "no currency"."""
    countries = get_global("territory_currencies").values()
    return {code for currencies in countries for code, _, _, is_tender in currencies if is_tender}


def _currency_name(code: str, say: Voice) -> str:
    return f"{get_currency_name(code, locale=say.language)} ({code})"


def _city(zone: str, say: Voice) -> str:
    return get_timezone_location(zone, say.language, return_city=True) if "/" in zone else zone


def _clock(key: str, zone: str, turn: Turn) -> str:
    return turn.say(key, city=_city(zone, turn.say), time=f"{turn.context.now.astimezone(ZoneInfo(zone)):%H:%M}")
