"""What goals, shortcuts and recurring entries share: a name, a date to come, and an entry to repeat."""

from collections.abc import Sequence
from datetime import date
from typing import Protocol, TypeVar

from babel import Locale

from ai.intents import Intent
from ai.intents.entries import RecordEntry
from ai.intents.plans import BookRecurring, UseShortcut
from ai.wording import is_called
from commands.turn import Turn
from commands.turn.reply import Ask, RefusalError
from commands.turn.voice import Voice
from locales.folding import fold
from locales.stemming import stems
from storage.plans.templates import Template

_FURTHEST = 50  # years


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def namesake(name: str, plans: Sequence[N]) -> N | None:
    return next((plan for plan in plans if (stems(plan.name) or plan.name) == (stems(name) or name)), None)


def pick(intent: Intent, name: str | None, plans: Sequence[N], subject: str, turn: Turn) -> N | Ask:
    """The plan that is meant, or a question for the intent's `name`. `subject` is the catalog's prefix."""
    if not plans:
        raise RefusalError(f"{subject}.none")
    found = called(name, plans) if name else plans
    if len(found) == 1:
        return found[0]
    choices = {plan.name: plan.name for plan in found or plans}
    return Ask(intent, "name", turn.say(f"{subject}.ask_which" if found else f"{subject}.unknown"), choices)


def within_reach(day: date | None, turn: Turn) -> date | None:
    if day and abs(day.year - turn.today.year) > _FURTHEST:
        raise RefusalError("plan.too_far", most=_FURTHEST)
    return day


def day_of_month(day: int, say: Voice) -> str:
    """ "the 1st", "يوم 1"."""
    return say(f"day_of_month.{Locale(say.language).ordinal_form(day)}", day=day)


def as_entry(template: Template, said: UseShortcut | BookRecurring, turn: Turn) -> RecordEntry:
    """What the user says this time, and a category that they have taught for it, count over the template."""
    taught = (
        term.value for term in turn.context.terms if term.kind == "word" and is_called(term.phrase, template.note)
    )
    account = turn.ledger.accounts.get(template.account_id or 0)
    return RecordEntry(
        kind="income" if template.kind == "income" else "expense",
        amount=said.amount or template.amount.amount,
        currency=said.currency or template.amount.currency,
        category=next(taught, template.category),
        date=said.date,
        account=account.name if account and not account.closed else None,
        note=template.note,
    )


def called(name: str, plans: Sequence[N]) -> list[N]:
    """Those with that name, or else with a name that holds its words or is among them."""
    if same := [plan for plan in plans if fold(plan.name) == fold(name)]:
        return same
    words = set(stems(name))
    return [plan for plan in plans if set(stems(plan.name)) == words] or [
        plan for plan in plans if words and (theirs := set(stems(plan.name))) and (words <= theirs or theirs <= words)
    ]
