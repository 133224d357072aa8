"""What was said in earlier conversations: quoted to the user, or given to the model as a tool's result."""

from collections.abc import Sequence
from contextlib import suppress

from ai.intents.memory import Recap, Search, SearchPastConversations
from ai.memory.claims import share_held
from ai.memory.excerpts import Piece, count_tokens, excerpt, fit
from ai.memory.meaning import embed_some, find_near
from ai.memory.ranking import Match
from ai.memory.search import Query, catch_up, day_of, read_keywords, read_times, search
from ai.memory.summaries import summary_of
from ai.model import ModelError
from commands.memory.recaps import recap
from commands.turn import Errand
from commands.turn.registry import Outcome, errand, tool
from commands.turn.reply import Ask, RefusalError, Reply
from commands.turn.voice import shortened
from locales.keywords import Keyword
from storage.records import Message
from storage.talk.facts import read_facts
from storage.talk.search import Hit
from storage.talk.sessions import Line

RESULT_TOKENS = 985
_LEAST_OF_A_MATCH, _LEAST_OF_A_NEIGHBOUR, _TITLE, _QUOTE = 24, 4, 7, 70  # tokens
_QUOTES_OF_A_SESSION = 3
_WORTH_QUOTING = 0.4  # of the best line's score
_EMBEDDED_BEFORE_A_SEARCH = 10  # batches
_ECHOED = 100
_STOCK_ANSWERS = ("help", "small_talk", "not_understood")  # their examples were never the user's


@errand
async def search_messages(intent: Search, errand: Errand) -> Outcome:
    if intent.words is None and intent.period:
        return await recap(Recap(period=intent.period), errand)
    if intent.words is None:
        return Ask(intent, "words", errand.say("search.ask"))
    asked = read_keywords(intent.words)
    query = Query(asked, read_times(intent.words, errand.context), intent.period)
    lines = best_lines(await find(query, errand))
    async with errand.database.read() as connection:
        known = [] if intent.period else await read_facts(connection, errand.context.book.id)
    # A fact outlives the message that told it.
    facts = [f.text for f in known if share_held(asked, f.text) == 1 and not any(f.text in one.text for one in lines)]
    found = [
        *(errand.say("search.fact", text=text) for text in facts[-_QUOTES_OF_A_SESSION:]),
        *quoted(lines, asked, errand),
    ]
    if not found:
        raise RefusalError("search.nothing", words=shortened(intent.words, _ECHOED))
    return Reply(text="\n".join([errand.say("search.found"), *found]))


@tool
@errand
async def search_past_conversations(intent: SearchPastConversations, errand: Errand) -> Outcome:
    text = " ".join(intent.keywords)
    await catch_up(errand.database, errand.thread)  # only indexed messages are embedded
    hinted = read_times(text, errand.context) or read_times(intent.query or "", errand.context)
    query = Query(read_keywords(*intent.keywords), hinted, near=await _near(intent.query, errand))
    matches = await search(query, errand.context, errand.thread, errand.database)
    if not matches:
        raise RefusalError("tool.nothing")
    newest_first = sorted(matches, key=lambda match: (match.line.at, match.line.id), reverse=True)
    return Reply(text=_result(newest_first, query.keywords, errand))


async def find(query: Query, errand: Errand) -> list[Match]:
    await catch_up(errand.database, errand.thread)
    return await search(query, errand.context, errand.thread, errand.database)


def best_lines(matches: Sequence[Match]) -> list[Line]:
    """Newest first. The answers of commands mostly echo the user, so they stand only where nothing else matches."""
    least = _WORTH_QUOTING * max((max(match.own_scores) for match in matches), default=0)
    lines = [line for match in matches for line in _worth_quoting(match, least)]
    lines = [line for line in lines if line.role == "user" or line.intent is None] or lines
    return sorted(lines, key=lambda line: (line.at, line.id), reverse=True)


def _worth_quoting(match: Match, least: float) -> list[Line]:
    scored = sorted(zip(match.own_scores, match.session.lines, strict=True), key=lambda p: (-p[0], -p[1].id))
    good = [line for score, line in scored if score >= least]
    own = [line for line in good if line.role == "user"]
    return (own or [line for line in good if line.intent not in _STOCK_ANSWERS])[:_QUOTES_OF_A_SESSION]


def quoted(lines: Sequence[Line | Message], asked: Sequence[Keyword], errand: Errand) -> list[str]:
    return [
        errand.say(f"search.{line.role}", day=day_of(line, errand.context), text=excerpt(line.text, asked, _QUOTE))
        for line in lines
    ]


async def _near(query: str | None, errand: Errand) -> list[Hit]:
    """None if the embedding model fails: the keywords still serve."""
    if query and errand.model and errand.model.can("embedding"):
        with suppress(ModelError):
            for _ in range(_EMBEDDED_BEFORE_A_SEARCH):
                if not await embed_some(errand.database, errand.model):
                    break
            return await find_near(query, errand.thread, errand.database, errand.model)
    return []


def _result(matches: Sequence[Match], asked: Sequence[Keyword], errand: Errand) -> str:
    headings = [_heading(match, errand) for match in matches]

    def written(texts: Sequence[str]) -> str:
        rest, rows = iter(texts), []
        for match, heading in zip(matches, headings, strict=True):
            rows.append(heading)
            for at in match.window:
                row = f"{match.session.lines[at].role}: {next(rest)}"
                rows.append(f"[MATCH: {row}]" if at == match.index else row)
        return "\n".join(rows)

    pieces = [_piece(match, at) for match in matches for at in match.window]
    return written(fit(pieces, asked, lambda texts: count_tokens(written(texts)) <= RESULT_TOKENS))


def _heading(match: Match, errand: Errand) -> str:
    title = excerpt(_unmarked(summary_of(match.session, errand.say.language).title), (), _TITLE)
    return errand.say(
        "tool.heading", title=title, day=str(day_of(match.line, errand.context)), count=match.session.count
    )


def _piece(match: Match, at: int) -> Piece:
    least = _LEAST_OF_A_MATCH if at == match.index else _LEAST_OF_A_NEIGHBOUR
    return Piece(_unmarked(match.session.lines[at].text), match.scores[at], least)


def _unmarked(text: str) -> str:
    """Stored text must not pass for the result's own marks."""
    return text.replace("[MATCH", "(MATCH")
