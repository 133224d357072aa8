"""The questions inside a chatty message."""

from collections.abc import Iterator

from ai.parser.clause import Clause
from ai.parser.cues import Ask, Do

_REACH = 3  # words before a question word, where Arabic puts what is asked about


def questions_in(clause: Clause) -> Iterator[Clause]:
    """Ever narrower cuts around each question word: its own thought, and the few words beside it."""
    for asking in clause.without(Ask.MARK).all(Ask, Do.SHOW):
        piece = clause.piece(asking)
        near = piece.of(word for word in piece if abs(word.index - asking.index) <= _REACH)
        yield from (cut for cut in (piece, near) if len(cut) < len(clause))
