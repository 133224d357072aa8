"""BM25, widened for conversation: a message also counts its neighbours' words, its session's, and its date.

Every figure comes from the one user's messages.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from math import log

from storage.talk.search import Hit
from storage.talk.sessions import Line, Session

NEIGHBOURS = 2

_BY_DISTANCE = {0: 1.0, -1: 0.4, 1: 0.25, -2: 0.2, 2: 0.1}  # an answer leaves out the words of its question
_SATURATION = 1.2  # BM25's k1
_LENGTH_MATTERS = 0.3  # BM25's b: low, since the long messages of a chat are those that tell something
_USUAL_LENGTH = 20
_SESSION = 0.3
_TIMELY = 1.0
_MEANING = 1.5


@dataclass(frozen=True, slots=True)
class Match:
    """A session, by its best line."""

    session: Session
    index: int
    scores: Sequence[float]  # of each line, in its context
    own_scores: Sequence[float]  # above zero for the lines that match by themselves

    @property
    def line(self) -> Line:
        return self.session.lines[self.index]

    @property
    def rank(self) -> tuple[float, datetime, int]:
        return round(self.scores[self.index], 6), self.line.at, self.line.id

    @property
    def window(self) -> range:
        return range(max(self.index - NEIGHBOURS, 0), min(self.index + NEIGHBOURS + 1, len(self.session.lines)))


class Ranking:
    def __init__(
        self, words: Sequence[Sequence[Hit]], near: Sequence[Hit], total: int, timely: Callable[[datetime], float]
    ) -> None:
        """`words` holds each keyword's hits among `total` messages. `timely` is 1 for a time that was asked about."""
        self._rarity = [_rarity(len(hits), total) for hits in words]
        self._counts = [{hit.message_id: hit.strength / _bulk(hit) for hit in hits} for hits in words]
        self._in_session = [Counter(hit.session_id for hit in hits) for hits in words]
        self._rarest = _rarity(1, total)
        self._nearness = {hit.message_id: _MEANING * self._rarest * hit.strength for hit in near}
        self._hits = {hit.message_id: hit for hits in (*words, near) for hit in hits}
        self._timely = timely

    def shortlist(self, limit: int) -> list[int]:
        """The sessions worth reading, judged without neighbours."""
        best: dict[int, tuple[float, datetime]] = {}
        for hit in self._hits.values():
            score = self._in_time(self._own(hit.message_id) + self._of_session(hit.session_id), hit.at)
            rank = round(score, 6), hit.at
            best[hit.session_id] = max(best.get(hit.session_id, rank), rank)
        return sorted(best, key=lambda session_id: (best[session_id], session_id), reverse=True)[:limit]

    def best(self, sessions: Sequence[Session], limit: int) -> list[Match]:
        """The best first; the newer, where equal."""
        matches = [match for session in sessions if (match := self._match(session))]
        return sorted(matches, key=lambda match: match.rank, reverse=True)[:limit]

    def _match(self, session: Session) -> Match | None:
        lines, shared = session.lines, self._of_session(session.id)
        own = [self._own(line.id) for line in lines]
        scores = [self._in_time(self._in_context(lines, at) + shared, line.at) for at, line in enumerate(lines)]
        matching = [at for at, score in enumerate(own) if score and not self._is_an_echo(lines, at)]
        return Match(session, max(matching, key=scores.__getitem__), scores, own) if matching else None

    def _is_an_echo(self, lines: Sequence[Line], at: int) -> bool:
        """An answer that holds only keywords which the user had just said. The match is then the user's message."""
        held = [counts for counts in self._counts if lines[at].id in counts]
        is_an_answer = at > 0 and (lines[at - 1].role, lines[at].role) == ("user", "assistant")
        return is_an_answer and bool(held) and all(lines[at - 1].id in counts for counts in held)

    def _own(self, message_id: int) -> float:
        return self._bm25([counts.get(message_id, 0) for counts in self._counts]) + self._nearness.get(message_id, 0)

    def _in_context(self, lines: Sequence[Line], at: int) -> float:
        around = [(lines[at + step].id, share) for step, share in _BY_DISTANCE.items() if 0 <= at + step < len(lines)]
        counts = [sum(share * counts.get(line_id, 0) for line_id, share in around) for counts in self._counts]
        return self._bm25(counts) + self._nearness.get(lines[at].id, 0)

    def _of_session(self, session_id: int) -> float:
        return _SESSION * self._bm25([counts[session_id] for counts in self._in_session])

    def _in_time(self, score: float, at: datetime) -> float:
        """A date that fits counts like one more rare word."""
        return score + _TIMELY * self._rarest * self._timely(at)

    def _bm25(self, counts: Sequence[float]) -> float:
        return sum(
            rarity * count * (_SATURATION + 1) / (count + _SATURATION)
            for rarity, count in zip(self._rarity, counts, strict=True)
        )


def _rarity(holding: int, total: int) -> float:
    return log(1 + (max(total - holding, 0) + 0.5) / (holding + 0.5))


def _bulk(hit: Hit) -> float:
    return 1 - _LENGTH_MATTERS + _LENGTH_MATTERS * hit.length / _USUAL_LENGTH
