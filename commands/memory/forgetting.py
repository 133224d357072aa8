"""A fact is forgotten at once, with the lines that told it. Whatever else speaks of it is shown, and asked about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from ai.intents.memory import Forget, Remember
from ai.memory.claims import names_in, read_claim
from ai.memory.excerpts import excerpt
from ai.wording import category_of, names_a_thing
from commands.memory.facts import LONGEST_FACT, closest, listed
from commands.turn import Turn
from commands.turn.registry import Outcome, command, private
from commands.turn.reply import Ask, RefusalError, Reply
from commands.turn.voice import numbered, shortened
from locales.folding import fold
from locales.keywords import Keyword, is_stop, keywords
from locales.stemming import spellings, stems, words
from storage.talk.facts import Fact, blank_fact, read_facts
from storage.talk.forgetting import Secret, Trace, blank_last_turn, drop_buttons, find_notes, find_traces, remove_traces
from storage.talk.sessions import set_note

_MOST_AT_ONCE = 500  # messages
_PREVIEWED, _PREVIEW = 5, 24  # messages, and tokens of each
_LABEL = 40
_PLACE = re.compile(r"\d\d?")


@dataclass(frozen=True)
class _Mentions:
    """The messages and pinned notes that hold all the words of any of the phrases."""

    phrases: Sequence[str]
    secret: Secret
    traces: Sequence[Trace]
    notes: dict[int, str]

    @property
    def said(self) -> list[Trace]:
        """A search's result or a recap only repeats these."""
        return [trace for trace in self.traces if not trace.aside]

    @property
    def count(self) -> int:
        return len(self.said) + len(self.notes)


@private
@command
async def forget(intent: Forget, turn: Turn) -> Outcome:
    turn.action.said = turn.say("forget.action")
    if intent.mentions:
        return await _answered(intent, turn)
    last = turn.dialogue.last
    about = intent.about or (last.text if isinstance(last, Remember) else None)
    if about is None:
        return Ask(intent, "about", turn.say("forget.ask"))
    found = _meant(about, await read_facts(turn.connection, turn.book_id), turn)
    if len(found) > 1:
        choices = numbered([shortened(fact.text, _LABEL) for fact in found])
        question = "\n".join([turn.say("forget.which"), *listed(found, turn)])
        return Ask(intent, "about", question, {label: fact.text for label, fact in zip(choices, found, strict=True)})
    return await (_forget_fact(found[0], about, turn) if found else _forget_talk(about, turn))


def _meant(about: str, known: Sequence[Fact], turn: Turn) -> list[Fact]:
    """By its number in the list, by its whole text, or by most of the words given."""
    listing = turn.dialogue.listing
    texts = listing.items if listing and listing.of == "facts" else [fact.text for fact in known]
    about = {str(number): text for number, text in enumerate(texts, 1)}.get(fold(about), about)
    share, found = closest(keywords(about), known)
    return [fact for fact in known if fold(fact.text) == fold(about)] or (found[::-1] if share > 0.5 else [])


async def _forget_fact(fact: Fact, about: str, turn: Turn) -> Outcome:
    """What it had replaced goes too, or a search would bring that back in its place."""
    claim = read_claim(fact.text)
    retired = await read_facts(turn.connection, turn.book_id, live=False)
    facts = [fact, *(old for old in retired if claim.replaces(read_claim(old.text)))]
    texts = [one.text for one in facts]
    secret = _secret([*map(_gist, texts)], turn, verbatim=texts)
    for one in facts:
        await blank_fact(turn.action, one)
    traces = await find_traces(turn.connection, turn.thread, secret)
    await _remove([trace for trace in traces if _is_the_fact_itself(trace, texts)], secret, turn)
    done = turn.say("forget.done", text=fact.text)
    names = [name for text in texts for name in names_in(text, about) if _is_distinctive(name, turn)]
    others = await _find([*names, *map(_gist, texts)], turn)
    return _question(others, turn, done) if others.count else Reply(text=done)


def _is_the_fact_itself(trace: Trace, texts: Sequence[str]) -> bool:
    """As it was told, or as Daftar or its model repeated it. An entry in the same words is something else."""
    line = trace.line
    is_repeated = line.role != "user" or any(fold(text) in fold(line.text) for text in texts)
    return trace.aside or line.intent == Remember.key or (line.is_free_talk and is_repeated)


def _is_distinctive(name: str, turn: Turn) -> bool:
    return not (_PLACE.fullmatch(fold(name)) or names_a_thing(name) or category_of(name, turn.context.terms))


async def _forget_talk(about: str, turn: Turn) -> Outcome:
    """With no such fact, the messages that hold all of these words. A small number meant a place in the list."""
    found = await _find([] if _PLACE.fullmatch(fold(about)) else [about], turn)
    if not found.count:
        if not any(
            found.secret.shows_in(old.text) for old in await read_facts(turn.connection, turn.book_id, live=False)
        ):
            raise RefusalError("forget.unknown", about=shortened(about, LONGEST_FACT))
    elif found.notes or len({trace.line.at for trace in found.said}) > 1:
        return _question(found, turn)
    await _remove_mentions(found, turn)
    return Reply(text="\n".join([turn.say("forget.talk", about=about), *_preview(found, turn)]))


async def _answered(intent: Forget, turn: Turn) -> Outcome:
    """A yes covers what was shown, and nothing that was said since."""
    found = await _find(intent.mentions, turn)
    if intent.confirmed is None or (intent.confirmed and found.count > intent.shown):
        return _question(found, turn)
    turn.dialogue.question = None
    if not intent.confirmed:
        return Reply(text=turn.say("forget.kept"))
    if len(found.traces) > _MOST_AT_ONCE:
        raise RefusalError("forget.too_wide", about=intent.mentions[0])
    await _remove_mentions(found, turn)
    return Reply(text=turn.say("forget.these"))


async def _find(phrases: Sequence[str], turn: Turn) -> _Mentions:
    """It keeps only phrases that are still stored somewhere, so a question about them gives nothing more away."""
    secret = _secret(phrases, turn)
    traces = await find_traces(turn.connection, turn.thread, secret) if secret.stems else []
    notes = await find_notes(turn.connection, turn.thread, secret)
    texts = [*(trace.line.text for trace in traces), *notes.values()]
    held = [phrase for phrase in dict.fromkeys(phrases) if any(map(_secret([phrase], turn).shows_in, texts))]
    return _Mentions(held, secret, traces, notes)


def _secret(phrases: Sequence[str], turn: Turn, verbatim: Sequence[str] = ()) -> Secret:
    """The words themselves, in any spelling, and none that only mean the same."""
    wanted = [[Keyword(spellings(word)) for word in words(gist)] for gist in map(_gist, phrases) if gist]

    def shows_in(text: str) -> bool:
        held = set(stems(text))
        return any(all(held & word for word in phrase) for phrase in wanted) or any(one in text for one in verbatim)

    findable = {*(form for phrase in wanted for form in phrase[0]), *stems(" ".join(verbatim))}
    return Secret(findable, shows_in, turn.say("forget.blank"))


def _gist(text: str) -> str:
    return " ".join(word for word in words(text) if not is_stop(word))


def _question(found: _Mentions, turn: Turn, *done: str) -> Ask:
    say = turn.say
    asked = say("forget.ask_others" if done else "forget.ask_these", count=found.count)
    turn.afterwards.append(partial(_leave_no_trace, turn))
    intent = Forget(mentions=tuple(found.phrases), shown=found.count)
    choices = {say("forget.yes"): True, say("forget.no"): False}
    return Ask(
        intent, "confirmed", "\n\n".join([*done, "\n".join([asked, *_preview(found, turn)])]), choices, passing=True
    )


def _preview(found: _Mentions, turn: Turn) -> list[str]:
    say, cut = turn.say, partial(excerpt, keywords=keywords(" ".join(found.phrases)), tokens=_PREVIEW)
    rows = [say("context.note", value=cut(note)) for note in found.notes.values()]
    for line in (trace.line for trace in found.said[::-1][:_PREVIEWED]):
        telling = next(filter(found.secret.shows_in, line.text.splitlines()), line.text)
        rows.append("• " + say(f"search.{line.role}", text=cut(telling)))
    rows = rows[:_PREVIEWED]
    return [*rows, say("entries.and_more", rest=found.count - len(rows))] if found.count > len(rows) else rows


async def _remove_mentions(found: _Mentions, turn: Turn) -> None:
    await _remove(found.traces, found.secret, turn)
    for session_id in found.notes:
        await set_note(turn.action, session_id, None)


async def _remove(traces: Sequence[Trace], secret: Secret, turn: Turn) -> None:
    await remove_traces(turn.action, traces, secret)
    dialogue = turn.dialogue
    dialogue.focus, dialogue.entries = (
        [entry for entry in in_mind if not secret.shows_in(entry.note)]
        for in_mind in (dialogue.focus, dialogue.entries)
    )
    for intent in (Remember, Forget):
        await drop_buttons(turn.connection, turn.thread, intent.key)
    turn.afterwards.append(partial(_leave_no_trace, turn))


async def _leave_no_trace(turn: Turn) -> None:
    """A question about what else to forget is never repeated, so its words need not be kept."""
    question = turn.dialogue.question
    if question and isinstance(question.intent, Forget):
        question = question.model_copy(update={"text": turn.say("forget.ask")})
    dialogue = turn.dialogue.model_copy(update={"question": question, "last": None, "listing": None, "removed": None})
    await blank_last_turn(
        turn.connection, turn.thread, turn.say("forget.blank"), dialogue.model_dump_json(exclude_defaults=True)
    )
