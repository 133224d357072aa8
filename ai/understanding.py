"""The two things that the model makes of a message: intents, or a reply in words."""

from ai.intents import INTENTS, Intent
from ai.model import ChatMessage, Consultation, ModelError, ShowText, ToolCall
from ai.plain_text import plain
from ai.prompt import Prompt
from ai.tools import BadCallError, Toolbox, called, tool_schema

_MOST_CALLS = 12  # in one answer; more is a model caught in a loop
_TOOL_ROUNDS = 3
SENTIMENTS = ("positive", "neutral", "negative")


async def parse_intent(prompt: Prompt, model: Consultation) -> list[Intent]:
    """For a message that the own parser is unsure of. One bad call spoils them all, so no half is saved."""
    question = prompt.context.dialogue.question
    waiting = question.intent if question else None
    offered = [intent for intent in INTENTS.values() if intent.offered]
    tools = [tool_schema(intent, waiting=type(waiting) is intent) for intent in offered]
    completion = await model.complete(prompt.messages("intent"), tools=tools)
    if (word := plain(completion.text).lower().strip(".")) in SENTIMENTS:
        model.notes["sentiment"] = word
    if len(completion.calls) > _MOST_CALLS:
        return []
    try:
        return [called(call, offered, waiting) for call in completion.calls]
    except BadCallError:
        return []


async def generate_reply(prompt: Prompt, model: Consultation, toolbox: Toolbox, show: ShowText) -> str:
    async def show_plainly(text: str) -> None:
        if draft := plain(text):
            await show(draft)

    tools = [tool_schema(intent) for intent in toolbox.intents]
    tool_use: list[ChatMessage] = []
    for choice in [*[None] * _TOOL_ROUNDS, "none"]:
        messages = prompt.messages("reply", tool_use)
        completion = await model.stream(messages, show_plainly, tools=tools, tool_choice=choice)
        if not completion.calls and (text := plain(completion.text)):
            return text
        if choice == "none" or not 0 < len(completion.calls) <= _MOST_CALLS:
            break
        tool_use += [completion.as_message(), *[await _result(call, toolbox, model) for call in completion.calls]]
    raise ModelError("no answer in words")


async def _result(call: ToolCall, toolbox: Toolbox, model: Consultation) -> ChatMessage:
    try:
        intent = called(call, toolbox.intents)
        model.notes.setdefault("tools", []).append(intent.key)
        result = await toolbox.run(intent)
        model.tool_messages.append(f"{intent.key}\n{result}")
    except BadCallError as error:
        result = f"error: {error}"
    except Exception as error:
        model.notes["tool_error"] = type(error).__name__
        result = "error: the tool failed"
    return {"role": "tool", "tool_call_id": call.id, "content": result}
