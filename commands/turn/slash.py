"""Slash commands are short ways to the same intents that words lead to."""

import re
from collections.abc import Callable, Mapping
from itertools import product
from typing import Any, get_args

from pydantic import ValidationError

from ai.intents import Intent, accounts, debts, entries, files, memory, page, plans, questions, settings, talk
from ai.parser.readers.currencies import code_for
from locales import LANGUAGES
from locales.catalog import template
from locales.folding import fold
from locales.stemming import stems

_COMMAND = re.compile(r"/([A-Za-z_]+)(?:@\w+)?(?:\s+(.*))?", re.DOTALL)


def _with(intent: type[Intent], field: str, read: Callable[[str], Any] = str) -> Callable[[str], Intent]:
    """An argument that the field does not take is asked for, as a missing one is."""

    def build(argument: str) -> Intent:
        try:
            return intent.model_validate({field: read(argument)} if argument else {})
        except ValidationError:
            return intent()

    return build


def _labelled(labels: Mapping[str, str]) -> Callable[[str], str]:
    """Reads a value by a word of its button's label, in either language. `labels` has the catalog's key for each."""

    def read(argument: str) -> str:
        words = set(stems(argument))
        for (value, key), language in product(labels.items(), LANGUAGES):
            if words and words <= set(stems(template(language, key))):
                return value
        return argument.lower()

    return read


_format = _labelled({form: f"export.name.{form}" for form in get_args(files.Format)})
_rhythm = _labelled({every: f"digest.choice.{every}" for every in get_args(plans.Rhythm)})


def _language(name: str) -> str:
    names = {fold(template(language, "language.name")): language for language in LANGUAGES}
    return names.get(fold(name), fold(name)[:2])


def _small_number(argument: str) -> int | None:
    return int(digits) if re.fullmatch("[1-9][0-9]?", digits := fold(argument)) else None


def _last(argument: str) -> Intent:
    """How many, or of which category or word."""
    about = questions.Selection(words=(argument,) if any(map(str.isalpha, argument)) else ())
    return questions.Query(where=about, measure="list", limit=_small_number(argument))


def _budgets(argument: str) -> Intent:
    """A category's, which a sum after it sets."""
    category, _, last = argument.rpartition(" ")
    try:
        return plans.SetBudget.model_validate({"category": category or None, "amount": fold(last)})
    except ValidationError:
        return _with(plans.ShowBudgets, "category")(argument)


def _report(argument: str) -> Intent:
    """Which chart, or else which month."""
    try:
        return questions.ShowChart.model_validate({"chart": argument.lower()} if argument else {})
    except ValidationError:
        return questions.ShowMonth(when=argument, drawn=True)


def _memory(argument: str) -> Intent:
    if argument.lower() in ("on", "off"):
        return memory.NoticeFacts(on=argument.lower() == "on")
    return memory.Remember(text=argument) if argument else memory.ListFacts()


def _history(argument: str) -> Intent:
    position = _small_number(argument)
    return memory.ResumeSession(position=position) if position else memory.ListSessions()


def _context(argument: str) -> Intent:
    verb, _, note = argument.partition(" ")
    if verb.lower() == "clear":
        return memory.PinNote()
    note = note.strip() if verb.lower() == "pin" else argument
    return memory.PinNote(text=note) if note else memory.ShowContext()


def _members(argument: str) -> Intent:
    verb, _, number = fold(argument).partition(" ")
    return settings.RemoveMember(number=number.strip()) if verb == "remove" and number else settings.ListMembers()


# In the order of the menu, where the catalog has a `menu.` line for each.
SLASH_COMMANDS: dict[str, Callable[[str], Intent]] = {
    "help": _with(talk.Help, "question"),
    "accounts": lambda name: accounts.ShowAccount(account=name, details=True) if name else accounts.ListAccounts(),
    "app": lambda _: page.OpenApp(),
    "last": _last,
    "month": lambda when: questions.ShowMonth(when=when) if when else questions.Query(by="category"),
    "report": _report,
    "budgets": _budgets,
    "debts": _with(debts.ShowDebts, "person"),
    "recurring": _with(plans.ListRecurring, "name"),
    "goals": _with(plans.ShowGoals, "name"),
    "networth": _with(questions.ShowNetWorth, "currency"),
    "categories": lambda _: entries.ListCategories(),
    "send": _with(entries.SendEntry, "name"),
    "undo": lambda _: entries.Undo(),
    "cancel": lambda _: talk.Cancel(),
    "search": _with(memory.Search, "words"),
    "memory": _memory,
    "forget": _with(memory.Forget, "about"),
    "history": _history,
    "context": _context,
    "new": lambda _: memory.NewSession(),
    "export": _with(files.Export, "format", _format),
    "digest": _with(plans.SetDigest, "every", lambda word: "never" if word.lower() == "off" else _rhythm(word)),
    "settings": lambda _: settings.ShowSettings(),
    "payday": _with(plans.SetPayday, "day", fold),
    "language": _with(settings.SetLanguage, "language", _language),
    "currency": _with(settings.SetCurrency, "currency"),
    "timezone": _with(settings.SetTimezone, "timezone"),
    "sms": _with(settings.ShowInbox, "change", str.lower),
    "web": lambda _: settings.LinkWeb(),
    "token": _with(page.IssueKey, "change", str.lower),
    "invite": lambda _: settings.Invite(),
    "members": _members,
    "stats": lambda _: settings.ShowStats(),
    "erase": lambda _: memory.Erase(),
    "start": lambda _: talk.SmallTalk(kind="start"),
}
# Understood, but not in the menu.
_ALIASES = {"balance": "accounts", "balances": "accounts", "budget": "budgets"}


def read_slash_command(text: str, home_currency: str = "USD") -> Intent | None:
    match = _COMMAND.fullmatch(text.strip())
    if match is None:
        return None
    name = match[1].lower()
    build = SLASH_COMMANDS.get(_ALIASES.get(name, name))
    argument = code_for(match[2] or "", home_currency) if name in ("networth", "currency") else match[2]
    return build(argument or "") if build else talk.NotUnderstood(reason="command")
