"""Lasting facts that a user mentioned in passing, picked out by a model."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel, ValidationError

from ai.budget import as_json
from ai.memory.claims import read_claim
from ai.model import Consultation, ModelError
from ai.plain_text import json_object
from locales import Language, read_prompt
from locales.keywords import is_personal, keywords
from storage.talk.facts import Fact
from storage.talk.sessions import Line

_FEWEST_IN_TALK, _FEWEST_BESIDE_A_COMMAND = 2, 6  # keywords
_LATEST_LINES, _LONGEST_LINE = 20, 600
_MOST_NOTICED, _LONGEST_FACT = 5, 200


class _Picked(BaseModel):
    quote: str
    replaces: list[int] = []


class _Answer(BaseModel):
    facts: list[_Picked]


@dataclass(frozen=True, slots=True)
class Noticed:
    text: str
    replaces: Sequence[int] = ()  # by id

    def retires(self, older: Fact) -> bool:
        """The model's word is not enough to drop what the user asked to have remembered."""
        return (older.passing and older.id in self.replaces) or read_claim(self.text).replaces(read_claim(older.text))


def may_tell_a_fact(line: Line) -> bool:
    fewest = _FEWEST_IN_TALK if line.is_free_talk else _FEWEST_BESIDE_A_COMMAND
    is_own = line.role == "user" and not line.pressed and line.intent not in ("remember", "pin_note")
    return is_own and is_personal(line.text) and len(keywords(line.text)) >= fewest


async def notice(
    lines: Sequence[Line], known: Sequence[Fact], language: Language, model: Consultation
) -> list[Noticed]:
    """Only the user's own words are kept, so a model can make nothing up."""
    said = [line.text[:_LONGEST_LINE] for line in lines[-_LATEST_LINES:]]
    given = {"known": {fact.id: fact.text for fact in known}, "messages": said}
    completion = await model.complete(
        [
            {"role": "system", "content": read_prompt(language, "facts")},
            {"role": "user", "content": as_json(given)},
        ]
    )
    try:
        picked = _Answer.model_validate_json(json_object(completion.text)).facts
    except ValidationError:
        raise ModelError("no list of facts") from None
    found = [Noticed(one.quote.strip(), one.replaces) for one in picked if any(one.quote in text for text in said)]
    return [one for one in found if len(one.text) <= _LONGEST_FACT and keywords(one.text)[1:]][:_MOST_NOTICED]
