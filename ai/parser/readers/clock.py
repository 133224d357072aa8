"""Times of day. The books keep none, so they are read only to be passed over."""

import re
from collections.abc import Iterator

from ai.parser.readers.digits import read_run
from ai.parser.readers.numbers import part
from ai.parser.text.lexicon import Span
from ai.parser.text.sentence import Sentence

_TIME = re.compile(r"([01]?\d|2[0-4])(:[0-5]\d)?")


def read_clock_times(sentence: Sentence) -> Iterator[Span[None]]:
    """As in "at 8:30", "5 pm" and "الساعة 5"."""
    for index, token in enumerate(sentence.tokens):
        run = read_run(sentence, index) if token.kind == "digits" else None
        if run is None or not _TIME.fullmatch(run.value) or sentence.at(run.end, "currency"):
            continue
        before, after = part(sentence, index - 1, "clock"), part(sentence, run.end, "oclock")
        if before or after or ":" in run.value:
            lead = before or sentence.at(index - 1, "link", ("in",))
            yield Span(lead.start if lead else index, (after or run).end, None, lead.prefix if lead else "")
