"""A question that nothing else could place: facts answer it, or the manual, or earlier messages, or nothing does."""

from collections.abc import Sequence

from ai.intents.memory import Recall
from ai.manual import find_passages
from ai.memory.claims import share_held
from ai.memory.search import Query, read_times
from commands.memory.facts import closest
from commands.memory.quoting import Quoter, find_exchanges
from commands.turn import Errand
from commands.turn.registry import Outcome, errand
from commands.turn.reply import Reply
from locales.keywords import Keyword, is_about_saying, is_personal, keywords
from storage.talk.facts import Fact, read_facts

_SHOWN = 3
_ENOUGH_AMID_CHATTER = 2  # keywords that a fact holds, however long the question
_LONGEST_QUESTION = 40  # keywords


@errand
async def recall(intent: Recall, errand: Errand) -> Outcome:
    """Half of a question's words are enough only if it is about the user, so a general one gets no weak match."""
    asked, personal = keywords(intent.question)[:_LONGEST_QUESTION], is_personal(intent.question)
    if not asked and is_about_saying(intent.question) and errand.context.history:
        return _last_exchange(errand)
    async with errand.database.read() as connection:
        share, facts = closest(asked, await read_facts(connection, errand.context.book.id))
    if share > 0.5 or round(share * len(asked)) >= _ENOUGH_AMID_CHATTER:
        return _told("recall.fact", facts, errand)
    if passages := find_passages(intent.question, errand.say.language, 1, errand.context.place):
        return Reply(text=passages[0])
    if said := await _said(intent.question, asked, errand):
        return Reply(text="\n\n".join([errand.say("search.found"), *said]))
    if personal and share == 0.5:
        return _told("recall.closest", facts, errand)
    return Reply(text=errand.say("recall.unknown"))


def _last_exchange(errand: Errand) -> Reply:
    """For "what did I just say?", which has no word to look for."""
    return Reply(text="\n".join(map(Quoter(errand).line, errand.context.history[-2:])))


def _told(key: str, facts: Sequence[Fact], errand: Errand) -> Reply:
    return Reply(text="\n".join(errand.say(key, text=fact.text) for fact in facts[:_SHOWN]))


async def _said(question: str, asked: Sequence[Keyword], errand: Errand) -> list[str]:
    if not (asked and is_personal(question)) and len(asked) < 2:
        return []
    enough = 0.6 if is_personal(question) else 1
    found = await find_exchanges(Query(asked, read_times(question, errand.context)), question, errand)
    telling = [one for one in found if share_held(asked, " ".join(line.text for line in one.lines)) >= enough]
    quoter = Quoter(errand, asked)
    return [*map(quoter.written, quoter.passages(telling[:_SHOWN]))]
