"""The two things that the model makes of a message: intents, or a reply in words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ai.intents import Intent
from ai.intents.talk import Cancel, More
from ai.model import ChatMessage, Completion, Consultation, ModelError, ShowText, ToolCall
from ai.plain_text import plain
from ai.prompt import Prompt, Task
from ai.tools.calls import BadCallError, Ground, arguments_of, called, with_deletions_joined
from ai.tools.offer import MoreTools, Tool, Toolbox, all_actions, for_a_reply, for_an_intent
from ai.tools.schemas import Schema

SENTIMENTS = ("positive", "neutral", "negative")

_MOST_CALLS = 12  # in one answer; more is a model caught in a loop
_CHOICES = (None, None, None, "none")  # of tools, round by round: the last must answer in words
_MOOD = re.compile(rf"\[({'|'.join(SENTIMENTS)})\]\s*|\A\[[a-z]*\Z", re.IGNORECASE)  # or its start, in a stream
_HELD_BACK = "not done, because of another call beside it. Call it again if it is still right."


async def parse_intent(prompt: Prompt, model: Consultation, toolbox: Toolbox, show: ShowText) -> list[Intent] | str:
    """The intents, or the reply if the model gave it at once, or nothing if it failed to mend a bad call.

    The calls of one answer are taken all together or not at all, so that no half of a message is saved.
    """
    rounds, likely, mistakes = _Rounds("intent", prompt, model, toolbox, show), _likely(prompt), 0
    for choice in _CHOICES:
        tools = for_an_intent(toolbox, likely, rounds.asked, rounds.ground.waiting)
        completion = await rounds.ask(tools, choice)
        if not completion.calls:
            return rounds.words_of(completion)
        if choice == "none" or len(completion.calls) > _MOST_CALLS:
            break
        read = [rounds.read(call, tools) for call in completion.calls]
        intents = [one for one, call in zip(read, completion.calls, strict=True) if rounds.is_final(one, call)]
        if len(intents) == len(read):
            return with_deletions_joined([one for one in intents if isinstance(one, Intent)])
        mistakes += any(isinstance(one, BadCallError) for one in read)
        if mistakes > 1:
            break
        await rounds.answer(completion, read)
    return []


async def generate_reply(prompt: Prompt, model: Consultation, toolbox: Toolbox, show: ShowText) -> str:
    """With only the tools that read."""
    rounds, tools = _Rounds("reply", prompt, model, toolbox, show), for_a_reply(toolbox)
    for choice in _CHOICES:
        completion = await rounds.ask(tools, choice)
        if not completion.calls and (text := rounds.words_of(completion)):
            return text
        if choice == "none" or not 0 < len(completion.calls) <= _MOST_CALLS:
            break
        await rounds.answer(completion, [rounds.read(call, tools) for call in completion.calls])
    raise ModelError("no answer in words")


def _likely(prompt: Prompt) -> list[Tool]:
    """By the open question, the parser's readings, and what was last done."""
    dialogue = prompt.context.dialogue
    likely = [dialogue.question.intent, Cancel()] if dialogue.question else []
    likely += [intent for reading in prompt.readings for intent in reading]
    likely += [More()] if dialogue.listing and dialogue.listing.more else []
    return [type(intent) for intent in (*likely, dialogue.last) if intent and intent.offered]


@dataclass
class _Rounds:
    """One job's calls, and what their tools returned."""

    task: Task
    prompt: Prompt
    model: Consultation
    toolbox: Toolbox
    show: ShowText
    tool_use: list[ChatMessage] = field(default_factory=list)
    asked: list[Tool] = field(default_factory=list)  # by the model, the latest first

    @property
    def ground(self) -> Ground:
        context = self.prompt.context
        waiting = context.dialogue.question.intent if context.dialogue.question else None
        return Ground(context.calendar.today, context.book.currency, self.prompt.sight.handles, waiting)

    async def ask(self, tools: dict[Tool, Schema], choice: str | None) -> Completion:
        async def show_plainly(text: str) -> None:
            if draft := _MOOD.sub("", plain(text)):
                await self.show(draft)

        self.model.notes["calls"] = self.model.notes.get("calls", 0) + 1
        messages = self.prompt.messages(self.task, self.tool_use)
        return await self.model.stream(messages, show_plainly, tools=list(tools.values()), tool_choice=choice)

    def words_of(self, completion: Completion) -> str:
        text = plain(completion.text)
        if (mood := _MOOD.search(text)) and mood[1]:
            self.model.notes["sentiment"] = mood[1].lower()
        return _MOOD.sub("", text).strip()

    def read(self, call: ToolCall, tools: dict[Tool, Schema]) -> Intent | BadCallError:
        try:
            return called(call, list(tools), self.ground)
        except BadCallError as error:
            return error

    def is_final(self, read: Intent | BadCallError, call: ToolCall) -> bool:
        """Whether its result is for the user, and not for the model."""
        if self.task == "reply" or isinstance(read, BadCallError) or not read.offered:
            return False
        return not (type(read) in self.toolbox.intents and arguments_of(call).get("look") is True)

    async def answer(self, completion: Completion, read: Sequence[Intent | BadCallError]) -> None:
        self.tool_use.append(completion.as_message())
        for call, one in zip(completion.calls, read, strict=True):
            result = _HELD_BACK if self.is_final(one, call) else await self._result(one)
            self.tool_use.append({"role": "tool", "tool_call_id": call.id, "content": result})

    async def _result(self, read: Intent | BadCallError) -> str:
        if isinstance(read, BadCallError):
            return f"error: {read}"
        if isinstance(read, MoreTools):
            found = [tool for tool in all_actions() if tool.key in read.names]
            self.asked[:0] = found
            return "They are among your tools now." if found else "error: there are no such tools"
        self.model.notes.setdefault("tools", []).append(read.key)
        try:
            result = await self.toolbox.run(read)
        except Exception as error:
            self.model.notes["tool_error"] = type(error).__name__
            return "error: the tool failed"
        self.model.tool_messages.append(f"{read.key}\n{result}")
        return result
