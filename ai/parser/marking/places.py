"""Right after the accounts were listed, a place in that list names one: "from the second", "للاول"."""

from dataclasses import replace
from itertools import zip_longest

from ai.dialogue import Listing
from ai.parser.cues import CATEGORY, DATE, ORDINAL, OWN_ACCOUNT, UNKNOWN, Figure, Link
from ai.parser.marking.words import NOTHING, Word


def with_listed_accounts(words: list[Word], listing: Listing | None) -> list[Word]:
    if listing is None or listing.of != "accounts":
        return words
    return [_as_an_account(word, after, listing) for word, after in zip_longest(words, words[1:], fillvalue=NOTHING)]


def _as_an_account(word: Word, after: Word, listing: Listing) -> Word:
    is_an_adjective = after.has(CATEGORY, UNKNOWN, Figure) and not after.via and not after.opens_a_piece
    is_an_end = word.has(ORDINAL) and word.follows(Link.FROM, Link.TO, Link.BY, Link.IN) and not word.has(DATE)
    name = listing.at(word[ORDINAL]) if is_an_end and not is_an_adjective else None
    return replace(word, marks={OWN_ACCOUNT: name}) if name else word
