"""A place in the list just shown names its account or its person: "from the second", "the first one paid"."""

from dataclasses import replace
from itertools import zip_longest

from ai.dialogue import Listing
from ai.parser.cues import CATEGORY, DATE, DEBTOR, ORDINAL, OWN_ACCOUNT, UNKNOWN, Did, Figure, Link, Ref
from ai.parser.marking.words import NOTHING, Word


def with_listed_names(words: list[Word], listing: Listing | None) -> list[Word]:
    if listing is None or listing.of not in ("accounts", "people"):
        return words
    return [_named(word, after, listing) for word, after in zip_longest(words, words[1:], fillvalue=NOTHING)]


def _named(word: Word, after: Word, listing: Listing) -> Word:
    is_an_adjective = after.has(CATEGORY, UNKNOWN, Figure) and not after.via and not after.opens_a_piece
    if not word.has(ORDINAL) or word.has(DATE) or is_an_adjective or not (name := listing.at(word[ORDINAL])):
        return word
    if listing.of == "people":
        is_a_subject = word.index < 3 and after.has(Did, Ref.IT) and not word.has(Ref.LAST) and not word.via
        return replace(word, marks={DEBTOR: name}) if is_a_subject else word
    return replace(word, marks={OWN_ACCOUNT: name}) if word.follows(Link.FROM, Link.TO, Link.BY, Link.IN) else word
