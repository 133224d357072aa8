"""Fits what a search found into its allowance: the likeliest lines whole, the others cut around their keywords."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from locales.keywords import Keyword
from locales.stemming import stems

# About one token each for today's tokenizers, which take common English words whole and cut other scripts short.
_TOKEN = re.compile(r"[A-Za-z]{1,10}|\d{1,3}|[ء-ي]{1,2}|[!-/:-@\[-`{-~]{1,2}|\S|\n")
_EMOJI = re.compile("[\U0001f000-\U0001faff]")  # about three each
_CHARACTERS_IN_A_TOKEN = 4.3
_WIDEST_WORD = 40
_WHOLE = 130  # tokens: a longer message must not crowd out all the others
_GROWTH = 12


@dataclass(frozen=True, slots=True)
class Piece:
    text: str
    worth: float
    least: int  # tokens


def count_tokens(text: str) -> float:
    """Closer than the prompt's estimate by bytes, since here every token that is left over is evidence unseen."""
    return max(len(_TOKEN.findall(text)) + 2 * len(_EMOJI.findall(text)), len(text) / _CHARACTERS_IN_A_TOKEN)


def fit(pieces: Sequence[Piece], keywords: Sequence[Keyword], is_within: Callable[[list[str]], bool]) -> list[str]:
    """Each starts at its least. Then the worthiest are made whole, and what room is left is shared out."""
    cut = [_cutter(piece.text, keywords) for piece in pieces]
    shown = [cut[at](piece.least) for at, piece in enumerate(pieces)]

    def widen(at: int, text: str) -> bool:
        is_wider = text != shown[at] and is_within([*shown[:at], text, *shown[at + 1 :]])
        if is_wider:
            shown[at] = text
        return is_wider

    order = sorted(range(len(pieces)), key=lambda at: -pieces[at].worth)
    for at in order:
        widen(at, cut[at](_WHOLE))
    while order:
        order = [at for at in order if widen(at, cut[at](count_tokens(shown[at]) + _GROWTH))]
    return shown


def excerpt(text: str, keywords: Sequence[Keyword], tokens: float) -> str:
    """On one line, around the place where most keywords meet."""
    return _cutter(text, keywords)(tokens)


def _cutter(text: str, keywords: Sequence[Keyword]) -> Callable[[float], str]:
    whole = " ".join(text.splitlines())
    words = re.findall(rf"\S{{1,{_WIDEST_WORD}}}\s?", whole)
    costs = [count_tokens(word) for word in words]
    centre = _densest(words, keywords)

    def cut(tokens: float) -> str:
        if count_tokens(whole) <= tokens + 1 or not words:
            return whole
        start = end = centre
        for at in sorted(range(len(words)), key=lambda at: abs(at - centre - 0.25)):
            if (tokens := tokens - costs[at]) < 0:
                break
            start, end = min(start, at), max(end, at + 1)
        return "…" * (0 < start < end) + "".join(words[start:end]).strip() + "…" * (end < len(words))

    return cut


def _densest(words: Sequence[str], keywords: Sequence[Keyword]) -> int:
    held = [{keyword for keyword in keywords if not keyword.isdisjoint(own)} for own in map(stems, words)]
    places = [at for at, found in enumerate(held) if found]
    return max(places, key=lambda at: len(set().union(*held[max(at - 8, 0) : at + 8])), default=0)
