"""One search over facts, entries and talk."""

from collections.abc import Sequence

from ai.dialogue import Listing
from ai.intents import questions
from ai.intents.memory import Search
from ai.memory.claims import share_held
from ai.memory.passages import Exchange, turns
from ai.memory.search import Query, moments, read_keywords, read_times
from ai.wording import wording
from commands.memory.quoting import ROOM, Quoter, find_exchanges, quotable
from commands.turn import Errand
from commands.turn.registry import Outcome, errand
from commands.turn.reply import Ask, Button, RefusalError, Reply
from commands.turn.voice import numbered, shortened
from storage.books.filters import Filter, Subject
from storage.books.queries import find_entries
from storage.calendar import Period
from storage.talk.facts import read_facts
from storage.talk.sessions import latest_sessions

_FACTS, _ENTRIES, _SESSIONS = 3, 5, 60
_MOST_LISTED = 200  # exchanges: more never fit
_ECHOED = 100


@errand
async def search_everything(intent: Search, errand: Errand) -> Outcome:
    if intent.words is None:
        return (
            await _talk_of(intent.period, errand) if intent.period else Ask(intent, "words", errand.say("search.ask"))
        )
    query = Query(read_keywords(intent.words), read_times(intent.words, errand.context), intent.period)
    facts = [] if intent.period else await _facts(query, errand)
    entries = await _entries(intent.words, intent.period, errand)
    sections = ["\n".join(errand.say("search.fact", text=fact) for fact in facts), entries.text]
    sections = [section for section in sections if section]
    found = [one for one in await find_exchanges(query, intent.words, errand) if not _tells(one, facts)]
    quoter, title = Quoter(errand, query.keywords), errand.say("search.found")
    if passages := quoter.passages(found, ROOM - len("\n\n".join([*sections, title]))):
        sections += [title, *map(quoter.written, passages)]
    if not sections:
        raise RefusalError("search.nothing", words=shortened(intent.words, _ECHOED))
    return Reply(text="\n\n".join(sections), buttons=entries.buttons)


async def _facts(query: Query, errand: Errand) -> list[str]:
    """Those with most of the words, newest first."""
    async with errand.database.read() as connection:
        known = await read_facts(connection, errand.context.book.id)
    shares = {fact.text: share_held(query.keywords, fact.text) for fact in reversed(known)}
    return sorted((text for text, share in shares.items() if share > 0.5), key=lambda text: -shares[text])[:_FACTS]


def _tells(exchange: Exchange, facts: Sequence[str]) -> bool:
    told = exchange.lines[0]
    return told.intent == "remember" and any(fact in told.text for fact in facts)


async def _entries(words: str, period: Period | None, errand: Errand) -> Reply:
    """The latest that have all the words. They are numbered, so that "delete the second" can follow."""
    where = Filter(errand.context.book.id, period=period, about=[Subject(words=[wording(words)])])
    async with errand.database.read() as connection:
        found = await find_entries(connection, where, "newest", _ENTRIES + 1)
    if not found:
        return Reply(text="")
    say, shown, accounts = errand.say, found[:_ENTRIES], {account.id: account for account in errand.accounts}
    errand.context.dialogue.listing = Listing(of="entries", items=[str(entry.id) for entry in shown])
    errand.context.dialogue.attend_to(found if len(found) == 1 else ())
    rows = numbered([say.row(entry, accounts, dated=True) for entry in shown])
    selection = questions.Selection(words=(words,), period=period, ever=not period)
    every = Button(label=say("search.all_entries"), intent=questions.Query(where=selection, measure="list"))
    return Reply(text="\n".join([say("search.entries"), *rows]), buttons=[every] if found[_ENTRIES:] else [])


async def _talk_of(period: Period, errand: Errand) -> Reply:
    """In the order in which it was said; the end of it, if there is too much."""
    start, end = moments(period, errand.context)
    async with errand.database.read() as connection:
        sessions = await latest_sessions(connection, errand.thread, _SESSIONS, between=(start, end))
    said = [
        Exchange(session.id, place, [session.lines[at] for at in places], 0)
        for session in (quotable(session, errand) for session in reversed(sessions))
        for place, places in enumerate(turns(session.lines))
        if start <= session.lines[places[0]].at <= end
    ]
    if not said:
        raise RefusalError("recap.none_then", period=period)
    quoter = Quoter(errand)
    passages = quoter.passages(said[::-1][:_MOST_LISTED], ROOM - _ECHOED)[::-1]
    title = errand.say("search.found" if sum(map(len, passages)) == len(said) else "recap.latest")
    return Reply(text="\n\n".join([title, *map(quoter.written, passages)]))
