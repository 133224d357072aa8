"""The one context builder: all that the model reads, in five layers and within a budget of tokens."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from ai.budget import as_json, clipped, fitting, newest, tokens_in
from ai.context import Context
from ai.dialogue import OpenQuestion
from ai.intents import Intent
from ai.manual import find_passages
from ai.model import ChatMessage
from ai.sight import Sight, written
from ai.tools.calls import as_call
from ai.tools.offer import CORE, all_actions
from locales import Language, read_prompt
from locales.stemming import stems
from storage.plans.budgets import Budget
from storage.records import EXPENSE_CATEGORIES, INCOME_CATEGORIES, Account
from storage.talk.background import Background

Task = Literal["intent", "reply", "receipt"]
Fields = dict[str, Any]

_TOOL_RESULTS = 0.5  # of the budget
# The most that each part takes of what the instructions, the message and tool results leave. History gets the rest.
_ENTRIES, _FACTS, _SUMMARY, _MANUAL, _ACCOUNTS, _READINGS, _ANY_OTHER = 0.2, 0.12, 0.12, 0.1, 0.06, 0.06, 0.03
_PARTS: dict[Task, tuple[str, ...]] = {
    "intent": ("reply", "intent", "terms"),
    "reply": ("reply", "terms"),
    "receipt": ("receipt",),
}
_PASSAGES = 2
_OPENING = 20  # tokens of a dropped message that stand for it


@dataclass(frozen=True)
class Prompt:
    """About `text`, the current message."""

    text: str
    context: Context
    background: Background
    budget: int
    sight: Sight = field(default_factory=Sight)
    readings: Sequence[Sequence[Intent]] = ()  # the own parser's, likeliest first

    def messages(self, task: Task, tool_use: Sequence[ChatMessage] = ()) -> list[ChatMessage]:
        """With one system message, as some servers take no more. It starts alike for all, so that it can be cached."""
        instructions = _instructions(task, self.context.user.language)
        last = [_message("user", self.text), *_shortened(tool_use, self.budget * _TOOL_RESULTS)]
        room = self.budget - tokens_in([_message("system", instructions), *last])
        known = self._user(room) | self._conversation(room)
        if task != "receipt":
            known |= self._books(room) | self._knowledge(room)
        history, dropped = self._history(room - tokens_in(_data(known)), room * _ANY_OTHER)
        system = _message("system", instructions + _data(known | {"earlier_messages_began": dropped}))
        return [system, *history, *last]

    def _user(self, room: float) -> Fields:
        context = self.context

        def terms(kind: str) -> list[str]:
            return fitting((term.phrase for term in context.terms if term.kind == kind), room * _ANY_OTHER)

        accounts = ([account.name, account.type, account.currency] for account in context.accounts)
        return {
            **_profile(context),
            "expense_categories": [*EXPENSE_CATEGORIES, *terms("category")],
            "income_categories": INCOME_CATEGORIES,
            "accounts": fitting(accounts, room * _ACCOUNTS),
            **{f"{kind}_names": terms(kind) for kind in ("goal", "recurring", "shortcut")},
            "facts": self._facts(room * _FACTS),
        }

    def _facts(self, room: float) -> list[str]:
        """If not all fit, those that share most words with the message, and then the newest."""
        asked = set(stems(self.text))
        return newest(sorted(self.background.facts, key=lambda fact: len(asked.intersection(stems(fact)))), room)

    def _books(self, room: float) -> Fields:
        context, few = self.context, room * _ANY_OTHER
        accounts = ([account.name, account.type, written(account.balance)] for account in context.accounts)
        budgets = (
            {"for": _scope(one.budget), "limit": written(one.budget.amount), "left": written(one.left)}
            for one in self.sight.budgets
        )
        return {
            "accounts": fitting(accounts, room * _ACCOUNTS),
            "debts": fitting((_debt(debt) for debt in context.debts if debt.balance), few),
            "budgets": fitting(budgets, few),
            **self.sight.entries_for(context, room * _ENTRIES),
        }

    def _knowledge(self, room: float) -> Fields:
        passages = find_passages(self.text, self.context.user.language, _PASSAGES, self.context.place)
        readings = ([as_call(one) for one in reading if one.offered] for reading in self.readings)
        return {
            "manual": fitting(passages, room * _MANUAL),
            "parser_guesses": fitting(filter(None, readings), room * _READINGS),
        }

    def _conversation(self, room: float) -> Fields:
        dialogue = self.context.dialogue
        return {
            "summary": newest(self.background.summary.splitlines(), room * _SUMMARY),
            "pinned_note": clipped(self.background.note, room * _ANY_OTHER),
            "account_in_focus": dialogue.account,
            "person_in_focus": dialogue.person,
            "last_query": fitting([as_call(dialogue.query)] if dialogue.query else [], room * _READINGS),
            "open_question": dialogue.question and _question(dialogue.question),
            "is_an_edit": self.context.edited,
        }

    def _history(self, room: float, for_dropped: float) -> tuple[list[ChatMessage], list[str]]:
        """The newest messages that fit whole, and how the user's older ones began: the summary ends before those."""
        history = self.context.history
        said = [_message(message.role, message.text) for message in history]
        if tokens_in(said) <= room:
            return said, []
        cut = len(said) - len(fitting(reversed(said), room - 2 * for_dropped))
        openings = [clipped(message.text, _OPENING) for message in history[:cut] if message.role == "user"]
        return said[cut:], newest(openings, for_dropped)


def _profile(context: Context) -> Fields:
    """With the usual periods worked out, so that the model need not count days."""
    calendar = context.calendar
    periods = {"this_week": calendar.week(), "last_week": calendar.week(1)}
    periods |= {"this_month": calendar.month(), "last_month": calendar.month(1)}
    return {
        "name": context.user.name,
        "group_chat": context.book.shared,
        "currency": context.book.currency,
        "today": f"{calendar.today:%A %Y-%m-%d}",
        **{name: f"{period.start}/{period.end}" for name, period in periods.items()},
    }


def _scope(budget: Budget) -> str:
    return f"#{budget.tag}" if budget.tag else budget.category or "all"


def _debt(debt: Account) -> Fields:
    if debt.balance.minor > 0:
        return {"person": debt.name, "owes_user": written(debt.balance)}
    return {"person": debt.name, "user_owes": written(-debt.balance)}


def _question(question: OpenQuestion) -> Fields | None:
    """None if the model has no tool to answer it with."""
    return {"given": as_call(question.intent), "missing": question.field} if question.intent.offered else None


def _shortened(tool_use: Sequence[ChatMessage], room: float) -> list[ChatMessage]:
    each = room / (sum(message["role"] == "tool" for message in tool_use) or 1)
    return [m | {"content": clipped(m["content"], each)} if m["role"] == "tool" else m for m in tool_use]


def _data(fields: Fields) -> str:
    """As JSON, where no stored text can pass for a part of the prompt."""
    return "\n" + as_json({name: value for name, value in fields.items() if value})


def _message(role: str, content: str) -> ChatMessage:
    return {"role": role, "content": content}


@cache
def _instructions(task: Task, language: Language) -> str:
    parts = (read_prompt(language, name) for name in (*_PARTS[task], "data"))
    return "\n".join(parts).replace("{tools}", " ".join(tool.key for tool in all_actions() if tool not in CORE))
