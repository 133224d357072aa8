"""Facts, kept and quoted in the user's own words."""

from collections.abc import Sequence

from ai.dialogue import Listing
from ai.intents.memory import ListFacts, NoticeFacts, Remember
from ai.memory.claims import read_claim, share_held
from commands.books.lookup import short_text
from commands.turn import Turn
from commands.turn.registry import Outcome, command, private
from commands.turn.reply import Ask, Button, RefusalError, Reply
from commands.turn.voice import numbered
from locales.folding import fold
from locales.keywords import Keyword
from storage.books.settings import change_settings
from storage.talk.facts import Fact, add_fact, is_noticing, read_facts, retire_fact

LONGEST_FACT = 500
MOST_FACTS = 200


@private
@command
async def remember(intent: Remember, turn: Turn) -> Outcome:
    if intent.text is None:
        return Ask(intent, "text", turn.say("fact.ask"))
    text = short_text(intent.text, LONGEST_FACT)
    known = await read_facts(turn.connection, turn.book_id)
    if any(fold(fact.text) == fold(text) and not fact.passing for fact in known):
        raise RefusalError("fact.known", text=text)
    claim = read_claim(text)
    retired = [fact for fact in known if claim.replaces(read_claim(fact.text))]
    if sum(not fact.passing and fact not in retired for fact in known) >= MOST_FACTS:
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
    lines = [turn.say("facts.title"), *listed(known, turn)]
    if not any(fact.passing for fact in known):
        return Reply(text="\n".join(lines))
    on = not await is_noticing(turn.connection, turn.book_id)
    switch = Button(label=turn.say("noticing.start" if on else "noticing.stop"), intent=NoticeFacts(on=on))
    return Reply(text="\n".join([*lines, "", turn.say("facts.passing_means")]), buttons=[switch])


@private
@command
async def notice_facts(intent: NoticeFacts, turn: Turn) -> Outcome:
    await change_settings(turn.action, noticing=intent.on)
    return Reply(text=turn.say("noticing.on" if intent.on else "noticing.off"))


def closest(asked: Sequence[Keyword], known: Sequence[Fact]) -> tuple[float, list[Fact]]:
    """The facts that hold the most of these words, newest first, and the share that they hold."""
    shares = {fact: share_held(asked, fact.text) for fact in reversed(known)}
    best = max(shares.values(), default=0)
    return best, [fact for fact, share in shares.items() if share == best > 0]


def listed(known: Sequence[Fact], turn: Turn) -> list[str]:
    turn.dialogue.listing = Listing(of="facts", items=[fact.text for fact in known])
    say = turn.say
    return numbered([say("facts.passing", text=fact.text) if fact.passing else say.write(fact.text) for fact in known])
