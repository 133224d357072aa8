"""Language, currency, time zone and invitations."""

from dataclasses import replace
from zoneinfo import ZoneInfo

from babel.numbers import is_currency

from ai.intents.settings import Invite, SetCurrency, SetLanguage, SetTimezone
from commands.registry import Outcome, command, private
from commands.reply import Ask, RefusalError, Reply
from commands.turn import Turn
from commands.voice import shortened
from locales import LANGUAGES
from locales.catalog import template
from locales.regions import find_timezone
from storage import members, threads

_USUAL_CURRENCIES = ("EGP", "SAR", "AED", "KWD", "JOD", "USD")


@command
async def set_language(intent: SetLanguage, turn: Turn) -> Outcome:
    if intent.language is None:
        choices = {template(language, "language.name"): language for language in LANGUAGES}
        return Ask(intent, "language", turn.say("language.ask"), choices)
    await threads.set_language(turn.connection, turn.context.user.id, intent.language)
    turn.say = replace(turn.say, language=intent.language)
    return Reply(text=turn.say("language.set"))


@command
async def set_currency(intent: SetCurrency, turn: Turn) -> Outcome:
    if intent.currency is None:
        question = turn.say("currency.ask", code=turn.context.book.currency)
        return Ask(intent, "currency", question, {code: code for code in _USUAL_CURRENCIES})
    if not is_currency(code := intent.currency.upper()):
        raise RefusalError("currency.unknown", name=shortened(intent.currency, 40))
    await threads.set_currency(turn.action, code)
    return Reply(text=turn.say("currency.set", code=code))


@command
async def set_timezone(intent: SetTimezone, turn: Turn) -> Outcome:
    if intent.timezone is None:
        return Ask(intent, "timezone", turn.say("timezone.ask", zone=turn.context.user.timezone))
    if (zone := find_timezone(intent.timezone)) is None:
        raise RefusalError("timezone.unknown", name=shortened(intent.timezone, 40))
    await threads.set_timezone(turn.action, zone)
    return Reply(text=turn.say("timezone.set", zone=zone, time=f"{turn.context.now.astimezone(ZoneInfo(zone)):%H:%M}"))


@private
@command
async def invite(intent: Invite, turn: Turn) -> Outcome:
    if not (turn.host.is_owner and turn.host.bot_link):
        raise RefusalError("owner.only")
    code = await members.invite(turn.connection, turn.context.user.id)
    return Reply(text=turn.say("invite.link", link=f"{turn.host.bot_link}?start={code}", count=members.VALID_FOR.days))
