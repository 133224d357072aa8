"""The models that Daftar may call, all through litellm."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from http import HTTPStatus
from typing import Any, Literal, Protocol

from ai.budget import tokens_in
from ai.model.pricing import tokens_in_chat, tokens_in_sound, usage_of
from ai.model.providers import fitted, load_litellm, reasoning_in, sound_name, streamed_details
from storage.service.usage import Usage

ChatMessage = dict[str, Any]
Skill = Literal["chat", "embedding", "speech", "vision"]
Cap = Literal["month", "day"]
ShowText = Callable[[str], Awaitable[None]]

_BEFORE_SECOND_TRY = 0.5


class ModelError(Exception):
    """The model gave no answer. Its text names only the kind of cause, so it is safe to log."""

    message = "model.failed"  # of the catalog, for the user


class CapReachedError(ModelError):
    def __init__(self, cap: Cap) -> None:
        super().__init__(f"the cap for the {cap} is reached")
        self.message = f"cap.{cap}"


class Meter(Protocol):
    async def admit(self, user_id: int) -> None:
        """Raises CapReachedError if no more may be spent on this user."""

    async def record(self, user_id: int, usage: Usage) -> None: ...


@dataclass(frozen=True, slots=True)
class Endpoint:
    model: str
    api_base: str | None = None


@dataclass(frozen=True, slots=True)
class ToolCall:
    id: str
    name: str
    arguments: str


@dataclass(frozen=True, slots=True)
class Completion:
    text: str
    calls: Sequence[ToolCall]
    reasoning: Mapping[str, Any] = field(default_factory=dict)

    def as_message(self) -> ChatMessage:
        """For the next round, before the results of its calls."""
        calls = [
            {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
            for call in self.calls
        ]
        return {"role": "assistant", "content": self.text, "tool_calls": calls, **self.reasoning}


class Model:
    def __init__(
        self, endpoints: Mapping[Skill, Endpoint], meter: Meter, timeout: float, context_tokens: int, price: float
    ) -> None:
        """`price` is in dollars for a million tokens, and serves where litellm knows none."""
        self.endpoints, self.meter, self.timeout = endpoints, meter, timeout
        self.context_tokens, self.price = context_tokens, price
        # litellm takes seconds to import, so it loads beside the first turns.
        self.library = asyncio.ensure_future(asyncio.to_thread(load_litellm, [one.model for one in endpoints.values()]))

    def can(self, skill: Skill) -> bool:
        return skill in self.endpoints

    def consult(self, user_id: int) -> "Consultation":
        return Consultation(self, user_id)


@dataclass
class Consultation:
    """One turn's or chore's use of the models, at a user's cost. Its calls share a deadline and raise ModelError."""

    model: Model
    user_id: int
    usage: Usage = field(default_factory=Usage)
    notes: dict[str, Any] = field(default_factory=dict)  # kept with the answer and logged: none of the user's words
    tool_messages: list[str] = field(default_factory=list)

    def can(self, skill: Skill) -> bool:
        return self.model.can(skill)

    @property
    def context_tokens(self) -> int:
        return self.model.context_tokens

    def details(self) -> dict[str, Any]:
        return {"tokens": self.usage.tokens, "cost": round(self.usage.cost, 6), **self.notes}

    async def complete(self, messages: Sequence[ChatMessage], skill: Skill = "chat", **options: Any) -> Completion:
        """`options` are litellm's, such as `tools`."""
        send = partial(self._chat, messages=messages, **options)
        return _completion(await self._call(skill, send, tokens_in_chat(messages, options.get("tools"))))

    async def stream(self, messages: Sequence[ChatMessage], show: ShowText, **options: Any) -> Completion:
        """As `complete`, and shows all the text so far each time it grows."""
        options |= {"messages": messages, "stream": True, "stream_options": {"include_usage": True}}

        async def gather(litellm: Any, **to: Any) -> Any:
            chunks, text = [], ""
            async with contextlib.aclosing(await self._chat(litellm, **options, **to)) as stream:
                async for chunk in stream:
                    chunks.append(chunk)
                    if piece := chunk.choices and chunk.choices[0].delta.content:
                        await show(text := text + piece)
            response = litellm.stream_chunk_builder(chunks, messages)
            if details := streamed_details(chunks):
                response.choices[0].message.reasoning_details = details
            return response

        return _completion(await self._call("chat", gather, tokens_in_chat(messages, options.get("tools"))))

    async def transcribe(self, name: str, sound: bytes) -> str:
        """The name's extension tells the format."""
        file, estimate = (sound_name(name), sound), tokens_in_sound(sound)
        response = await self._call("speech", lambda litellm, **to: litellm.atranscription(file=file, **to), estimate)
        return str(response.text or "").strip()

    async def embed(self, texts: Sequence[str]) -> list[list[float]]:
        response = await self._call(
            "embedding", lambda litellm, **to: litellm.aembedding(input=list(texts), **to), tokens_in(texts)
        )
        if len(response.data) != len(texts):
            raise ModelError("a vector is missing")
        return [item["embedding"] for item in response.data]

    @cached_property
    def _deadline(self) -> float:
        return asyncio.get_running_loop().time() + self.model.timeout

    async def _chat(self, litellm: Any, **request: Any) -> Any:
        return await litellm.acompletion(**fitted(request, self.context_tokens))

    async def _call(self, skill: Skill, request: Callable[..., Awaitable[Any]], estimate: int) -> Any:
        """`estimate` is of the request's tokens."""
        if not self.can(skill):
            raise ModelError(f"no {skill} model is set")
        endpoint = self.model.endpoints[skill]
        await self.model.meter.admit(self.user_id)
        try:
            async with asyncio.timeout_at(self._deadline):
                litellm = await asyncio.shield(self.model.library)
                send = partial(request, litellm, model=endpoint.model, api_base=endpoint.api_base, max_retries=0)
                response = await _with_second_try(send)
        except Exception as error:
            raise ModelError(type(error).__name__) from None
        usage = usage_of(litellm, endpoint.model, response, estimate, self.model.price)
        self.usage += usage
        await self.model.meter.record(self.user_id, usage)
        return response


async def _with_second_try(send: Callable[[], Awaitable[Any]]) -> Any:
    """If the provider is busy or down. litellm's `max_retries` reaches only those that it calls by OpenAI's client."""
    try:
        return await send()
    except Exception as error:
        status = getattr(error, "status_code", None) or 0
        if status != HTTPStatus.TOO_MANY_REQUESTS and status < HTTPStatus.INTERNAL_SERVER_ERROR:
            raise
    await asyncio.sleep(_BEFORE_SECOND_TRY)
    return await send()


def _completion(response: Any) -> Completion:
    if response is None or not response.choices:
        raise ModelError("no answer")
    message = response.choices[0].message
    calls = [
        ToolCall(call.id, call.function.name or "", call.function.arguments or "{}")
        for call in message.tool_calls or ()
    ]
    return Completion((message.content or "").strip(), calls, reasoning_in(message))
