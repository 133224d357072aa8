"""What a call cost. No call is free unless the operator says so, or it would escape the caps."""

from collections.abc import Sequence
from typing import Any

from ai.budget import tokens_in
from storage.service.usage import Usage

_PICTURE = 1500  # tokens
# So that a minute of a voice note comes to about what it is sold for, at a dollar for a million tokens.
_SOUND_BYTES_IN_A_TOKEN = 30


def usage_of(litellm: Any, model: str, response: Any, estimate: int, price: float) -> Usage:
    """`estimate` serves where no tokens are reported, and `price`, for a million of them, where none is known."""
    tokens = getattr(getattr(response, "usage", None), "total_tokens", 0) or estimate + _answered(response)
    try:
        cost = litellm.completion_cost(response, model=model)
    except Exception:  # a bare one, for some of the models that it has no price for; the others cost 0
        cost = 0
    return Usage(tokens, cost or tokens * price / 10**6)


def tokens_in_chat(messages: Sequence[dict[str, Any]], tools: object) -> int:
    """A message in parts is one with a picture."""
    return tokens_in(tools) + sum(_PICTURE if isinstance(one["content"], list) else tokens_in(one) for one in messages)


def tokens_in_sound(sound: bytes) -> int:
    return 1 + len(sound) // _SOUND_BYTES_IN_A_TOKEN


def _answered(response: Any) -> int:
    return sum(tokens_in(choice.message.model_dump(exclude_none=True)) for choice in getattr(response, "choices", ()))
