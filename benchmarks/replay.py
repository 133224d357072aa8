"""A stand-in for a model that cannot be reached: it keeps the requests, and answers them from a file."""

import hashlib
import json
from pathlib import Path
from typing import Any

from ai.budget import as_json, tokens_in
from tests.conversations.judge import read_cases
from tests.fakes.model import FakeModel, call

Json = dict[str, Any]

_REFUSED = 400
_HOW = (
    "Answer each request as the model that it is sent to. Its system message is the instructions that it names, then"
    " its data, and it may call only the tools that it names. Write one JSON line for each, either"
    ' {"id": "…", "text": "…"} or {"id": "…", "calls": [{"name": "…", "arguments": {…}}]}.'
)


class Replay(FakeModel):
    """A request is known by all that it holds, so an answer is never given to another prompt than its own."""

    def __init__(self, answers: list[Path]) -> None:
        super().__init__()
        self.known = {answer["id"]: answer for path in answers for answer in read_cases(path)}
        self.unanswered: dict[str, Json] = {}
        self.is_stuck = False  # in this conversation, whose later requests hang on the missing answer

    async def _next(self) -> Any:
        request = self.requests.pop()
        asked = [request["messages"], request["tools"], request.get("tool_choice")]
        if (answer := self.known.get(key := _digest(asked))) is None:
            if not self.is_stuck:
                self.unanswered[key], self.is_stuck = request, True
            return _REFUSED
        sent, received = tokens_in(asked), tokens_in(answer)
        self.usage = {"prompt_tokens": sent, "completion_tokens": received, "total_tokens": sent + received}
        calls = [call(one["name"], as_json(one.get("arguments", {}))) for one in answer.get("calls") or ()]
        return calls or answer.get("text", "")

    def write_requests(self, path: Path) -> None:
        """The instructions and the tools, which most requests share, stand once at the top."""
        shared: dict[str, Json] = {}
        requests = []
        for key, request in self.unanswered.items():
            system, *messages = request["messages"]
            text, _, data = system["content"].rpartition("\n")
            name = _digest(text)
            shared[name] = {"instructions": name, "text": text}
            tools = {_name_of(tool["function"]): tool["function"] for tool in request["tools"]}
            shared |= {label: {"tool": label, **tool} for label, tool in tools.items()}
            offered = [] if request.get("tool_choice") == "none" else list(tools)
            requests.append(
                {"id": key, "instructions": name, "tools": offered, "data": json.loads(data), "messages": messages}
            )
        path.write_text("".join(as_json(line) + "\n" for line in ({"how": _HOW}, *shared.values(), *requests)), "utf-8")


def _name_of(tool: Json) -> str:
    """A tool has these fields in some requests only."""
    return " +".join(
        [tool["name"], *(name for name in ("look", "answers") if name in tool["parameters"]["properties"])]
    )


def _digest(value: object) -> str:
    return hashlib.sha256(as_json(value).encode()).hexdigest()[:8]
