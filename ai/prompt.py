"""The one context builder: all that the model reads, in five layers and within a budget of tokens."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from ai.budget import as_json, clipped, fitting, tokens_in
from ai.context import Context
from ai.manual import find_passages
from ai.model import ChatMessage
from locales import Language, folder
from locales.stemming import stems
from storage.background import Background
from storage.records import EXPENSE_CATEGORIES, INCOME_CATEGORIES, Entry, Message

Task = Literal["intent", "reply", "receipt"]

# The most of the budget that each part may take. What they leave is the history's.
_EACH_LIST, _FACTS, _MANUAL, _SUMMARY, _TOOL_RESULTS = 0.05, 0.15, 0.1, 0.1, 0.5
_PASSAGES = 2
_OPENING = 20  # tokens of a dropped message that stand for it


@dataclass(frozen=True)
class Prompt:
    """About `text`, the current message. The instructions never change, so providers can cache them."""

    text: str
    context: Context
    background: Background
    budget: int

    def messages(self, task: Task, tool_use: Sequence[ChatMessage] = ()) -> list[ChatMessage]:
        language = self.context.user.language
        known = self._user() | self._knowledge(task) | self._conversation()
        system = _message("system", f"{_wording(language, task)}\n\n{_wording(language, 'data')}")
        last = [_message("user", self.text), *self._within_share(tool_use)]
        history, dropped = self._history(self.budget - tokens_in([system, known, last]))
        known["earlier_messages_began"] = self._openings(dropped)
        return [system, _message("system", as_json(_filled(known))), *history, *last]

    def _user(self) -> dict[str, Any]:
        context, room = self.context, self.budget * _EACH_LIST
        calendar, accounts = context.calendar, context.accounts
        periods = {"this_week": calendar.week(), "last_week": calendar.week(1)}
        periods |= {"this_month": calendar.month(), "last_month": calendar.month(1)}
        return {
            "name": context.user.name,
            "group_chat": context.book.shared,
            "currency": context.book.currency,
            "today": f"{calendar.today:%A %F}",
            **{name: [period.start, period.end] for name, period in periods.items()},
            "expense_categories": [*EXPENSE_CATEGORIES, *self._terms("category")],
            "income_categories": INCOME_CATEGORIES,
            "accounts": fitting(({"name": a.name, "type": a.type, "currency": a.currency} for a in accounts), 2 * room),
            "people_with_debts": fitting((debt.name for debt in context.debts if debt.balance), room),
            **{f"{kind}_names": self._terms(kind) for kind in ("goal", "recurring", "shortcut")},
            "facts": [] if context.book.shared else self._facts(),
        }

    def _terms(self, kind: str) -> list[str]:
        return fitting((term.phrase for term in self.context.terms if term.kind == kind), self.budget * _EACH_LIST)

    def _facts(self) -> list[str]:
        """If not all fit, those that share most words with the message."""
        asked, room = set(stems(self.text)), self.budget * _FACTS
        facts = sorted(self.background.facts, key=lambda fact: -len(asked.intersection(stems(fact))))
        return fitting((clipped(fact, room / 2) for fact in facts), room)

    def _knowledge(self, task: Task) -> dict[str, Any]:
        passages = find_passages(self.text, self.context.user.language, _PASSAGES) if task == "reply" else []
        return {"manual": fitting(passages, self.budget * _MANUAL)}

    def _conversation(self) -> dict[str, Any]:
        dialogue, room = self.context.dialogue, self.budget * _EACH_LIST
        return {
            "summary": clipped(self.background.summary, self.budget * _SUMMARY),
            "pinned_note": clipped(self.background.note, room),
            "account_in_focus": dialogue.account,
            "person_in_focus": dialogue.person,
            "entries_in_focus": fitting(map(_entry, self.context.about or dialogue.entries[-1:]), room),
            "open_question": self._question(),
        }

    def _question(self) -> dict[str, Any] | None:
        if (question := self.context.dialogue.question) is None:
            return None
        given = question.intent.model_dump(mode="json", exclude_defaults=True) if question.intent.offered else {}
        return {"tool": question.intent.key, "given": given, "missing": question.field}

    def _history(self, room: float) -> tuple[list[ChatMessage], Sequence[Message]]:
        """The newest messages that fit whole, and the older ones that do not."""
        history = self.context.history
        said = [_message(message.role, message.text) for message in history]
        if tokens_in(said) <= room:
            return said, ()
        dropped = len(said) - len(fitting(reversed(said), room - self.budget * _EACH_LIST))
        return said[dropped:], history[:dropped]

    def _openings(self, dropped: Sequence[Message]) -> list[str]:
        """The summary ends where the last messages begin, so these carry it on."""
        openings = [clipped(message.text, _OPENING) for message in dropped if message.role == "user"]
        return fitting(reversed(openings), self.budget * _EACH_LIST - _OPENING)[::-1]

    def _within_share(self, tool_use: Sequence[ChatMessage]) -> list[ChatMessage]:
        room = self.budget * _TOOL_RESULTS / (sum(message["role"] == "tool" for message in tool_use) or 1)
        return [m | {"content": clipped(m["content"], room)} if m["role"] == "tool" else m for m in tool_use]


def _message(role: str, content: str) -> ChatMessage:
    return {"role": role, "content": content}


def _entry(entry: Entry) -> dict[str, Any]:
    money = {"amount": entry.amount.amount, "currency": entry.amount.currency}
    return _filled({"kind": entry.kind, **money, "date": entry.date, "category": entry.category, "note": entry.note})


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


@cache
def _wording(language: Language, name: str) -> str:
    return (folder(language) / "prompts" / f"{name}.md").read_text("utf-8").strip()
