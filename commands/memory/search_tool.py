"""The search that the model is offered while it writes a reply."""

from collections.abc import Sequence

from ai.intents.memory import SearchPastConversations
from ai.memory.excerpts import Piece, count_tokens, excerpt, fit
from ai.memory.ranking import Match
from ai.memory.search import Query, catch_up, day_of, read_keywords, read_times, search
from ai.memory.summaries import summary_of
from commands.memory.quoting import find_by_meaning
from commands.turn import Errand
from commands.turn.registry import Outcome, errand, tool
from commands.turn.reply import RefusalError, Reply
from locales.keywords import Keyword

RESULT_TOKENS = 985
_CONVERSATIONS = 5
_LEAST_OF_A_MATCH, _LEAST_OF_A_NEIGHBOUR, _TITLE = 24, 4, 7  # tokens


@tool
@errand
async def search_past_conversations(intent: SearchPastConversations, errand: Errand) -> Outcome:
    text = " ".join(intent.keywords)
    await catch_up(errand.database, errand.thread)  # only indexed messages are embedded
    hinted = read_times(text, errand.context) or read_times(intent.query or "", errand.context)
    query = Query(read_keywords(*intent.keywords), hinted, near=await find_by_meaning(intent.query, errand))
    matches = await search(query, errand.context, errand.thread, errand.database, _CONVERSATIONS)
    if not matches:
        raise RefusalError("tool.nothing")
    newest_first = sorted(matches, key=lambda match: (match.line.at, match.line.id), reverse=True)
    return Reply(text=_result(newest_first, query.keywords, errand))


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
