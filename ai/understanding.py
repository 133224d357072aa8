"""The two things that a message can become: intents, or a reply in words."""

from ai.context import Context
from ai.intents import INTENTS, Intent
from ai.model import ChatMessage, Consultation, ModelError, ToolCall
from ai.prompt import build_prompt
from ai.tools import Toolbox, called, schema
from storage.background import Background

_TOOL_ROUNDS = 3


async def parse_intent(text: str, context: Context, background: Background, model: Consultation) -> list[Intent]:
    """What the model makes of a message that the own parser is unsure of. One bad call spoils them all."""
    offered = [intent for intent in INTENTS.values() if intent.offered]
    completion = await model.complete(build_prompt("intent", text, context, background), [*map(schema, offered)])
    try:
        return [called(call, offered) for call in completion.calls]
    except ValueError:
        return []


async def generate_reply(
    text: str, context: Context, background: Background, model: Consultation, tools: Toolbox
) -> str:
    messages = build_prompt("reply", text, context, background)
    for _ in range(_TOOL_ROUNDS + 1):
        completion = await model.complete(messages, [*map(schema, tools.intents)])
        if not completion.calls:
            break
        calls = [
            {"id": c.id, "type": "function", "function": {"name": c.name, "arguments": c.arguments}}
            for c in completion.calls
        ]
        messages.append({"role": "assistant", "content": completion.text or None, "tool_calls": calls})
        messages += [await _result(call, tools) for call in completion.calls]
    if completion.calls or not completion.text:
        raise ModelError("no answer")
    return completion.text


async def _result(call: ToolCall, tools: Toolbox) -> ChatMessage:
    try:
        intent = called(call, tools.intents)
    except ValueError as error:
        return {"role": "tool", "tool_call_id": call.id, "content": f"error: {error}"}
    return {"role": "tool", "tool_call_id": call.id, "content": await tools.run(intent)}
