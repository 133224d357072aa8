"""Chooses what a search shows: whole exchanges, the best first, for as long as there is room."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from ai.memory.ranking import Match
from storage.talk.sessions import Line

_WORTH_SHOWING = 0.15  # of the best exchange's score
_FARTHEST = 3  # exchanges, from one that matches by itself
_SECOND_LINE = 0.3  # how much an exchange's weaker line adds


@dataclass(frozen=True, slots=True)
class Exchange:
    """A message and its answer."""

    session_id: int
    place: int  # in its session
    lines: Sequence[Line]
    score: float

    @property
    def rank(self) -> tuple[float, int]:
        return round(self.score, 6), self.lines[0].id


Passage = list[Exchange]
"""Exchanges that followed one another."""


def best_exchanges(matches: Sequence[Match], keywords: int) -> list[Exchange]:
    """The best first; the newer, where equal. The more was asked, the farther from a match its answer may stand."""
    near = (one for match in matches for one in _near_a_match(match, min(keywords, _FARTHEST)))
    found = sorted(near, key=lambda one: one.rank, reverse=True)
    return [one for one in found if one.score >= _WORTH_SHOWING * found[0].score]


def fill(exchanges: Sequence[Exchange], room: int, length: Callable[[Exchange], int], heading: int) -> list[Passage]:
    """Takes them in the order given. Each passage also needs room for a heading."""
    taken: dict[tuple[int, int], Exchange] = {}
    for one in exchanges:
        joins = sum((one.session_id, one.place + step) in taken for step in (-1, 1))
        if (cost := length(one) + heading * (1 - joins)) <= room:
            taken[one.session_id, one.place] = one
            room -= cost
    runs = groupby(enumerate(sorted(taken)), key=lambda pair: (pair[1][0], pair[1][1] - pair[0]))
    passages = [[taken[key] for _, key in run] for _, run in runs]
    return sorted(passages, key=lambda passage: max(one.rank for one in passage), reverse=True)


def turns(lines: Sequence[Line]) -> list[list[int]]:
    """The places of each exchange's lines."""
    grouped: list[list[int]] = []
    for at, line in enumerate(lines):
        if at and (lines[at - 1].role, line.role) == ("user", "assistant"):
            grouped[-1].append(at)
        else:
            grouped.append([at])
    return grouped


def _near_a_match(match: Match, reach: int) -> Iterator[Exchange]:
    """Free talk carries a subject on without naming it again. Bookkeeping does not, so it must match by itself."""
    lines = match.session.lines
    grouped = turns(lines)
    matching = [any(match.own_scores[at] for at in places) for places in grouped]
    for place, places in enumerate(grouped):
        is_near = lines[places[0]].is_free_talk and any(matching[max(place - reach, 0) : place + reach + 1])
        if matching[place] or is_near:
            best, *other = sorted((match.scores[at] for at in places), reverse=True)
            yield Exchange(match.session.id, place, [lines[at] for at in places], best + _SECOND_LINE * sum(other))
