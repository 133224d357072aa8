"""Facts, kept and quoted in the user's own words."""

import re
from collections.abc import Sequence
from functools import partial

from ai.dialogue import Listing
from ai.intents.memory import Forget, ListFacts, Remember
from ai.memory.claims import read_claim, share_held
from commands.books.lookup import short_text
from commands.turn import Turn
from commands.turn.registry import Outcome, command, private
from commands.turn.reply import Ask, RefusalError, Reply
from commands.turn.voice import numbered, shortened
from locales.folding import fold
from locales.keywords import Keyword, keywords
from locales.stemming import stems
from storage.talk.facts import Fact, add_fact, blank_fact, read_facts, retire_fact
from storage.talk.forgetting import Secret, Trace, blank_last_turn, drop_buttons, find_traces, remove_traces

LONGEST_FACT = 500
MOST_FACTS = 200
_MOST_MESSAGES_AT_ONCE = 50
_LABEL = 40
_PLACE = re.compile(r"\d\d?")


@private
@command
async def remember(intent: Remember, turn: Turn) -> Outcome:
    if intent.text is None:
        return Ask(intent, "text", turn.say("fact.ask"))
    text = short_text(intent.text, LONGEST_FACT)
    known = await read_facts(turn.connection, turn.book_id)
    if any(fold(fact.text) == fold(text) for fact in known):
        raise RefusalError("fact.known", text=text)
    claim = read_claim(text)
    retired = [fact for fact in known if claim.replaces(read_claim(fact.text))]
    if len(known) - len(retired) >= MOST_FACTS:
        raise RefusalError("fact.too_many", most=MOST_FACTS)
    for fact in retired:
        await retire_fact(turn.action, fact)
    await add_fact(turn.action, text)
    lines = [turn.say("fact.saved", text=text), *(turn.say("fact.replaced", text=fact.text) for fact in retired)]
    return Reply(text="\n".join(lines))


@private
@command
async def list_facts(intent: ListFacts, turn: Turn) -> Outcome:
    known = await read_facts(turn.connection, turn.book_id)
    if not known:
        raise RefusalError("facts.none")
    return Reply(text="\n".join([turn.say("facts.title"), *_listed(known, turn)]))


@private
@command
async def forget(intent: Forget, turn: Turn) -> Outcome:
    last = turn.dialogue.last
    about = intent.about or (last.text if isinstance(last, Remember) else None)
    if about is None:
        return Ask(intent, "about", turn.say("forget.ask"))
    found = _meant(about, await read_facts(turn.connection, turn.book_id), turn)
    if len(found) > 1:
        choices = numbered([shortened(fact.text, _LABEL) for fact in found])
        question = "\n".join([turn.say("forget.which"), *_listed(found, turn)])
        return Ask(intent, "about", question, {label: fact.text for label, fact in zip(choices, found, strict=True)})
    return await (_forget_fact(found[0], turn) if found else _forget_talk(about, turn))


def closest(asked: Sequence[Keyword], known: Sequence[Fact]) -> tuple[float, list[Fact]]:
    """The facts that hold the most of these words, newest first, and the share that they hold."""
    shares = {fact: share_held(asked, fact.text) for fact in reversed(known)}
    best = max(shares.values(), default=0)
    return best, [fact for fact, share in shares.items() if share == best > 0]


def _listed(known: Sequence[Fact], turn: Turn) -> list[str]:
    turn.dialogue.listing = Listing(of="facts", items=[fact.text for fact in known])
    return numbered([turn.say.write(fact.text) for fact in known])


def _meant(about: str, known: Sequence[Fact], turn: Turn) -> list[Fact]:
    """By its number in the list, by its whole text, or by most of the words given."""
    listing = turn.dialogue.listing
    texts = listing.items if listing and listing.of == "facts" else [fact.text for fact in known]
    about = {str(number): text for number, text in enumerate(texts, 1)}.get(fold(about), about)
    share, found = closest(keywords(about), known)
    return [fact for fact in known if fold(fact.text) == fold(about)] or (found[::-1] if share > 0.5 else [])


async def _forget_fact(fact: Fact, turn: Turn) -> Reply:
    """What it had replaced goes too, or a search would bring that back in its place."""
    claim = read_claim(fact.text)
    retired = await read_facts(turn.connection, turn.book_id, live=False)
    facts = [fact, *(old for old in retired if claim.replaces(read_claim(old.text)))]
    claims = [read_claim(one.text) for one in facts]
    secret = Secret(
        {stem for one in claims for stem in one.stems} or set(stems(fact.text)),
        lambda text, by_daftar: fact.text in text or any(one.shows_in(text, by_daftar=by_daftar) for one in claims),
        turn.say("forget.blank"),
    )
    await _remove(await find_traces(turn.connection, turn.thread, secret), secret, turn)
    for one in facts:
        await blank_fact(turn.action, one)
    return Reply(text=turn.say("forget.done", text=fact.text))


async def _forget_talk(about: str, turn: Turn) -> Reply:
    """With no such fact, the messages that hold all of these words. A small number meant a place in the list."""
    asked = [] if _PLACE.fullmatch(fold(about)) else keywords(about)
    secret = Secret(asked[0] if asked else (), lambda text, _: share_held(asked, text) == 1, turn.say("forget.blank"))
    traces = await find_traces(turn.connection, turn.thread, secret)
    if all(trace.aside for trace in traces):
        raise RefusalError("forget.unknown", about=shortened(about, LONGEST_FACT))
    if len(traces) > _MOST_MESSAGES_AT_ONCE:
        raise RefusalError("forget.too_wide", about=about)
    await _remove(traces, secret, turn)
    return Reply(text=turn.say("forget.talk", about=about))


async def _remove(traces: Sequence[Trace], secret: Secret, turn: Turn) -> None:
    turn.action.said = turn.say("forget.action")
    await remove_traces(turn.action, traces, secret)
    for intent in (Remember, Forget):
        await drop_buttons(turn.connection, turn.thread, intent.key)
    turn.afterwards.append(partial(_leave_no_trace, secret, turn))


async def _leave_no_trace(secret: Secret, turn: Turn) -> None:
    dialogue = turn.dialogue.model_dump_json(exclude={"last", "listing"}, exclude_defaults=True)
    await blank_last_turn(turn.connection, turn.thread, secret.blank, dialogue)
