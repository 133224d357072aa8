"""The parser's entry point, and the order in which frames are tried."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ai.context import Context
from ai.intents import Intent
from ai.intents.entries import RecordEntry
from ai.intents.memory import Recall
from ai.intents.talk import Help, NotUnderstood
from ai.parser.bank import read_bank_messages
from ai.parser.clause import Clause
from ai.parser.cues import NUMBER
from ai.parser.frames import (
    accounts,
    answers,
    budgets,
    chatter,
    corrections,
    currencies,
    debt_endings,
    debt_questions,
    debts,
    deletions,
    digests,
    dues,
    entries,
    exchange_revisions,
    facts,
    follow_through,
    followups,
    gamiya,
    goals,
    hunches,
    memory,
    off_topic,
    opening,
    payday,
    picks,
    questions,
    recurring,
    reminders,
    retractions,
    revisions,
    settings,
    shortcuts,
    splits,
    talk,
    tidying,
    transfers,
)
from ai.parser.grammar.reports import without_talk
from ai.parser.grammar.splitting import clauses, closing_question, without_reason

Frame = Callable[[Clause], Intent | tuple[Intent, ...] | None]

# In each row the first frame that reads the words wins, so the more particular stand first.
_OF_A_MESSAGE: tuple[Frame, ...] = (
    debt_endings.how_it_ended,
    deletions.second_thought,
    retractions.retraction,
    debt_endings.called_off,
    facts.fact,
    answers.chatty_sum,
    answers.answer,
    deletions.cancellation,
    picks.pick,
    deletions.several,
    deletions.the_other_instead,
    entries.taken_back,
    transfers.once_more,
    dues.book_recurring,
    follow_through.follow_through,
    shortcuts.shortcut,
    talk.small_talk,
    reminders.reminder,
    memory.session,
    tidying.request,
    memory.recollection,
    memory.recall,
    settings.setting,
    settings.export,
    settings.categories,
    digests.digest,
    gamiya.join,
    dues.reprice,
    recurring.with_a_bare_day,
    budgets.change,
    exchange_revisions.revision,
    revisions.revision,
    revisions.as_a_loan,
    revisions.part_of_it,
    revisions.brought_back,
    transfers.the_rest,
    currencies.conversion,
    currencies.exchange,
    currencies.rate,
    payday.payday,
    splits.split,
    debt_endings.outright,
    followups.follow_up,
    corrections.correction,
)
_OF_A_CLAUSE: tuple[Frame, ...] = (
    answers.opening_sum,
    off_topic.other_talk,
    goals.goal,
    questions.chart,
    budgets.budget,
    dues.manage_recurring,
    recurring.add_recurring,
    currencies.net_worth,
    accounts.rename,
    opening.open_account,
    accounts.choose_default,
    accounts.set_digits,
    accounts.close,
    accounts.set_balance,
    deletions.deletion,
    debt_questions.show_debts,
    hunches.what_is_left,
    accounts.show,
    questions.query,
    debts.debt,
    entries.repetition,
    transfers.transfer,
    entries.entry,
    entries.entry_after_a_story,
)
_OF_A_GUESS: tuple[Frame, ...] = (hunches.hunch, chatter.terse_question, chatter.rough_question)
_MOST_NUMBERS = 100
_MOST_DIGIT_RUNS = 5 * _MOST_NUMBERS  # A sum or a date may have several.
_FIGURE = re.compile(r"\d+")


@dataclass(frozen=True, slots=True)
class Parse:
    """If it is not `sure`, a model is asked first, and `intents` are what is done without one. Never empty."""

    intents: tuple[Intent, ...]
    sure: bool = True


def parse(text: str, context: Context) -> Parse:
    if len(_FIGURE.findall(text)) > _MOST_DIGIT_RUNS:  # Before any reader has spent time on them.
        return Parse((NotUnderstood(reason="too_many"),))
    message = Clause.read(text, context)
    if not message:
        return Parse((NotUnderstood(),), sure=False)
    if pasted := read_bank_messages(message.sentence, context):
        return Parse(pasted)
    if context.forwarded:
        return Parse((NotUnderstood(reason="someone_else"),))
    intents = _read(message)
    if not all(map(_is_a_guess, intents)):
        return Parse(intents)
    return Parse(_first(_OF_A_GUESS, message) or intents, sure=False)


def _read(message: Clause) -> tuple[Intent, ...]:
    if len(message.all(NUMBER)) > _MOST_NUMBERS:
        return (NotUnderstood(reason="too_many"),)
    if (question := closing_question(message)) and (asked := _first(_OF_A_CLAUSE, question)):
        return *_read_statement(message.before(question.words[0])), *asked
    return _read_statement(message)


def _read_statement(message: Clause) -> tuple[Intent, ...]:
    message = without_talk(message)
    if whole := _first(_OF_A_MESSAGE, message):
        return whole
    parts = [without_reason(clause) for clause in clauses(message)]
    readings = [_first(_OF_A_CLAUSE, clause) for clause in parts]
    if not any(readings):
        return _first([answers.free_answer, chatter.request], message) or (talk.puzzlement(message),)
    is_a_list = any(isinstance(intent, RecordEntry) for reading in readings for intent in reading)
    return tuple(
        intent
        for clause, reading in zip(parts, readings, strict=True)
        for intent in reading or [(is_a_list and entries.entry(clause, listed=True)) or talk.puzzlement(clause)]
    )


def _first(frames: Iterable[Frame], clause: Clause) -> tuple[Intent, ...]:
    reading = next(filter(None, (frame(clause) for frame in frames)), ())
    return reading if isinstance(reading, tuple) else (reading,)


def _is_a_guess(intent: Intent) -> bool:
    """Whether a model might do better."""
    if isinstance(intent, NotUnderstood):
        return intent.reason not in ("lone_number", "zero", "bad_date", "too_many")
    return isinstance(intent, Recall) or (isinstance(intent, Help) and intent.question is not None)
