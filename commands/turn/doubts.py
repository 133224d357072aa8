"""A message that Daftar is unsure of changes nothing. Its likely readings are offered, and a tapped one is learnt."""

from collections.abc import Sequence
from contextlib import suppress

from ai.intents import Intent
from ai.intents.entries import CorrectEntry, EntryRef, RecordEntry, TakeBack
from ai.intents.talk import Doubt, Learn, Reading
from ai.parser.effects import harm_of
from ai.wording import category_of
from commands.books.targets import Aimed
from commands.turn import Turn
from commands.turn.labels import label_of
from commands.turn.registry import Outcome, command
from commands.turn.reply import Button, Reply
from storage.books.errors import BooksError

_MOST_LESSONS = 50


@command
async def doubt(intent: Doubt, turn: Turn) -> Outcome:
    """A reading that would only be refused is not offered."""
    labelled: dict[str, Reading] = {}
    for reading in intent.readings:
        with suppress(BooksError):
            intents = tuple(_pinned(one, turn) for one in unfolded(reading.intents) if isinstance(one, Intent))
            deeds = [one for one in intents if harm_of([one]) and not isinstance(one, TakeBack | Learn)]
            labels = [await label_of(one, turn) for one in deeds]
            labelled.setdefault(" + ".join(labels), reading.model_copy(update={"intents": intents}))
    if not labelled:
        return Reply(text=turn.say("doubt.none"))
    turn.dialogue.doubt = Doubt(readings=tuple(labelled.values()))
    lines = [turn.say("doubt.one" if len(labelled) == 1 else "doubt.several"), *(f"• {label}" for label in labelled)]
    buttons = [Button(label=label, intent=reading) for label, reading in labelled.items()]
    return Reply(text="\n".join(lines), buttons=buttons)


@command
async def learn(intent: Learn, turn: Turn) -> Outcome:
    lessons = [intent.model_copy(update={"action_id": turn.action.id}), *turn.dialogue.lessons]
    turn.dialogue.lessons = lessons[:_MOST_LESSONS]
    return Reply(text="")


def _pinned(intent: Intent, turn: Turn) -> Intent:
    """A tap is no reply to the message that this one answered, so "it" is settled now."""
    about = turn.context.about
    is_of_it = isinstance(intent, Aimed) and intent.target == EntryRef() and about
    return intent.model_copy(update={"target": EntryRef(id=about[-1].id)}) if is_of_it else intent


def as_a_new_entry(intent: Intent, turn: Turn) -> Doubt | None:
    """ "The dinner on Friday was 640" mends nothing if there is no such entry, but it may tell of one."""
    if not (isinstance(intent, CorrectEntry) and intent.amount and (ref := intent.target).words) or ref.amount:
        return None
    day, category = ref.period.end if ref.period else intent.date, category_of(ref.words, turn.context.terms)
    entry = RecordEntry(amount=intent.amount, currency=intent.currency, date=day, note=ref.words, category=category)
    return Doubt(readings=(Reading(intents=(entry,)),))


def unfolded(steps: Sequence[Outcome]) -> list[Outcome]:
    """A reading that was picked is its intents, and then its lesson."""
    return [part for step in steps for part in (_parts(step) if isinstance(step, Reading) else [step])]


def _parts(reading: Reading) -> list[Intent]:
    return [*reading.intents, *([reading.lesson] if reading.lesson else [])]
