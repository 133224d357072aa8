"""Builds what the model reads."""

from functools import cache
from typing import Literal

from ai.context import Context
from ai.model import ChatMessage
from locales import Language, folder
from storage.background import Background


def build_prompt(
    task: Literal["intent", "reply"], text: str, context: Context, background: Background
) -> list[ChatMessage]:
    return [
        {"role": "system", "content": _instructions(task, context.user.language)},
        *({"role": message.role, "content": message.text} for message in context.history),
        {"role": "user", "content": text},
    ]


@cache
def _instructions(task: str, language: Language) -> str:
    return (folder(language) / "prompts" / f"{task}.md").read_text("utf-8")
