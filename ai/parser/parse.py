"""The parser's entry point: read, tag, build, decide."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from threadpoolctl import threadpool_limits

from ai.context import Context
from ai.intents import Intent
from ai.intents.talk import Doubt, Help, NotUnderstood, Reading, SmallTalk
from ai.parser.bank import read_bank_messages
from ai.parser.deciding import is_sure, offers
from ai.parser.lessons import learnt, lesson
from ai.parser.marking.words import Marked, mark, read_sentence
from ai.parser.tagging.choices import Tagging
from ai.parser.tagging.features import Situation
from ai.parser.tagging.tagger import Tagger
from ai.parser.tagging.weights import Weights
from ai.parser.weighing import Candidate, candidate, likeliest, weigh

_MOST_NUMBERS = 100
_MOST_DIGIT_RUNS = 5 * _MOST_NUMBERS  # A sum or a date may have several.
_FIGURE = re.compile(r"\d+")
_PLAIN_REASONS = ("lone_number", "zero", "bad_date", "too_many", "no_day", "no_such_place")


@dataclass(frozen=True, slots=True)
class Parse:
    """If it is not `sure`, a model is asked first, and `intents` are what is done without one. Never empty."""

    intents: tuple[Intent, ...]
    sure: bool = True


def parse(text: str, context: Context) -> Parse:
    return parse_all([(text, context)])[0]


def parse_all(messages: Sequence[tuple[str, Context]]) -> list[Parse]:
    """Each as it is parsed alone, for less than that costs."""
    read = [(_read(text, context), context) for text, context in messages]
    to_tag = [(one, Situation.of(context)) for one, context in read if isinstance(one, Marked)]
    taggings = iter(trained_tagger().tag(to_tag) if to_tag else ())
    return [_decide(next(taggings), one, context) if isinstance(one, Marked) else one for one, context in read]


@cache
def trained_tagger() -> Tagger:
    threadpool_limits(1, "blas")  # Its sums are so small that more threads only wait for each other.
    return Tagger(Weights.load())


def _read(text: str, context: Context) -> Parse | Marked:
    """The parse itself, where that needs no tagger."""
    if len(_FIGURE.findall(text)) > _MOST_DIGIT_RUNS:  # Before any reader has spent time on them.
        return Parse((NotUnderstood(reason="too_many"),))
    sentence = read_sentence(text, context)
    if not sentence.tokens:
        return Parse((NotUnderstood(),), sure=False)
    if pasted := read_bank_messages(sentence, context):
        return Parse(pasted)
    if context.forwarded:
        return Parse((NotUnderstood(reason="someone_else"),))
    marked = mark(sentence, context)
    if sum(word.number is not None for word in marked.words) > _MOST_NUMBERS:
        return Parse((NotUnderstood(reason="too_many"),))
    return marked


def _decide(tagging: Tagging, marked: Marked, context: Context) -> Parse:
    tagger = trained_tagger()
    if is_sure(best := likeliest(tagging, marked, context), marked, context, tagger.calibration):
        return _acted_on(best)
    candidates = weigh(best, tagging, marked, context)
    if is_sure(candidates[0], marked, context, tagger.calibration):
        return _acted_on(candidates[0])
    situation = Situation.of(context)
    if (known := learnt(marked, situation, context)) and (taught := candidate(known, marked, context)).is_readable:
        return Parse(taught.intents)
    readings = (
        Reading(intents=one.intents, lesson=lesson(one.labelling, marked, situation)) for one in offers(candidates)
    )
    return Parse((Doubt(readings=tuple(readings)),), sure=False)


def _acted_on(best: Candidate) -> Parse:
    return Parse(best.intents, sure=not all(map(_is_talk, best.intents)))


def _is_talk(intent: Intent) -> bool:
    """Whether a model would answer it better."""
    match intent:
        case NotUnderstood():
            return intent.reason not in _PLAIN_REASONS
        case SmallTalk():
            return intent.kind in ("intro", "complaint")
        case Help():
            return intent.question is not None
    return intent.key == "recall"
