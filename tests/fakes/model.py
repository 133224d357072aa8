"""An OpenAI-style server on loopback, for the real litellm to talk to.

Ask for the `model` fixture, and give the assistant `Settings(..., **model.settings("model"))`.
"""

import asyncio
import json
import re
from collections import deque

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from ai.model.providers import load_litellm

# litellm knows these models' prices, so calls cost money.
NAMES = {
    "model": "openai/gpt-5.4-mini",
    "vision_model": "openai/gpt-5.4-mini",
    "speech_model": "openai/gpt-transcribe",
    "embedding_model": "openai/text-embedding-3-small",
}
USAGE = {"prompt_tokens": 1000, "completion_tokens": 100, "total_tokens": 1100}
STALL = object()


def call(name, arguments=None, /, **fields):
    """A tool call. `arguments` is their raw text, for calls that are not valid JSON."""
    return {"name": name, "arguments": json.dumps(fields) if arguments is None else arguments}


class FakeModel:
    def __init__(self):
        self.url, self.requests, self.answers = "", [], deque()
        self.usage = USAGE
        self.embed = lambda text: [float(len(text)), 1.0]

    def will(self, *answers):
        """The next answers: a text, a `call`, a list of calls, an HTTP status, or STALL. After them it says "Fine."."""
        self.answers.extend(answers)

    def settings(self, *kinds):
        return {"model_api_base": self.url, **{kind: NAMES[kind] for kind in kinds}}

    async def chat(self, request):
        self.requests.append(body := await request.json())
        message = _message(await self._next())
        end = {"index": 0, "finish_reason": "tool_calls" if "tool_calls" in message else "stop"}
        head = {"id": "1", "created": 1, "model": body["model"]}
        if not body.get("stream"):
            return web.json_response(head | {"choices": [end | {"message": message}], "usage": self.usage})
        deltas = [{"content": word} for word in re.findall(r"\s*\S+", message["content"] or "")] or [message]
        chunks = [{"choices": [{"index": 0, "delta": delta}]} for delta in deltas]
        chunks += [{"choices": [end | {"delta": {}}]}, {"choices": [], "usage": self.usage}]
        events = [*(json.dumps(head | {"object": "chat.completion.chunk"} | chunk) for chunk in chunks), "[DONE]"]
        return web.Response(text="".join(f"data: {event}\n\n" for event in events), content_type="text/event-stream")

    async def anthropic_chat(self, request):
        self.requests.append(body := await request.json())
        head = {"id": "1", "type": "message", "role": "assistant", "model": body["model"], "stop_reason": "end_turn"}
        content = [{"type": "text", "text": await self._next()}]
        return web.json_response(head | {"content": content, "usage": {"input_tokens": 1000, "output_tokens": 100}})

    async def transcription(self, request):
        sound = (await request.post())["file"]
        self.requests.append({"name": sound.filename, "sound": sound.file.read()})
        return web.json_response({"text": await self._next(), "usage": {"type": "duration", "seconds": 60}})

    async def embeddings(self, request):
        self.requests.append(body := await request.json())
        data = [{"object": "embedding", "index": n, "embedding": self.embed(t)} for n, t in enumerate(body["input"])]
        return web.json_response({"model": body["model"], "data": data, "usage": USAGE})

    async def _next(self):
        answer = self.answers.popleft() if self.answers else "Fine."
        if answer is STALL:
            await asyncio.Event().wait()
        if isinstance(answer, int):
            error = web.HTTPError(text="{}")
            error.set_status(answer)
            raise error
        return answer


def _message(answer):
    if isinstance(answer, str):
        return {"role": "assistant", "content": answer}
    calls = answer if isinstance(answer, list) else [answer]
    calls = [{"index": n, "id": f"call{n}", "type": "function", "function": one} for n, one in enumerate(calls)]
    return {"role": "assistant", "content": None, "tool_calls": calls}


@pytest.fixture
async def model(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "none")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "none")
    monkeypatch.setattr("ai.model._BEFORE_SECOND_TRY", 0)
    load_litellm()  # now, or its seconds would count against the first turn's timeout
    fake, app = FakeModel(), web.Application()
    app.router.add_post("/v1/chat/completions", fake.chat)
    app.router.add_post("/v1/messages", fake.anthropic_chat)
    app.router.add_post("/v1/audio/transcriptions", fake.transcription)
    app.router.add_post("/v1/embeddings", fake.embeddings)
    async with TestServer(app) as server:
        fake.url = str(server.make_url("/v1"))
        yield fake
