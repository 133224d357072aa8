"""Tells Daftar's own files from a bank's, and turns what is unclear or wrong in either into words."""

import asyncio
from datetime import date

from ai.intents.files import Closing, FinishImport, ImportFile, Review
from ai.masking import mask_cards
from ai.statements import Ambiguous, Choices, Option, Source, Statement, StatementError, load, read_statement
from ai.statements.files import is_pdf, read_bounded
from ai.statements.outcomes import choose
from ai.statements.workbooks import unzipped
from commands.files import unlocking
from commands.files.homes import named_account
from commands.files.own_sheets import own_transactions
from commands.files.placing import Placed, stage_statement
from commands.files.reports import restore_report, statement_report, unproven_reading
from commands.turn import Errand
from commands.turn.registry import Outcome
from commands.turn.reply import Ask, RefusalError, Reply
from commands.turn.voice import Voice, numbered, shortened
from storage.money import TooLargeError
from storage.restore.bounds import read_within_bounds
from storage.restore.format import ExportFile, InvalidExportError
from storage.restore.reading import is_json, read_json, read_transactions
from storage.restore.run import stage_export
from storage.staging import Progress, stage

_LONGEST_LABEL = 40
_OPENING = 1000  # bytes
_TAKE, _LEAVE = "take", "leave"


async def take_in(content: bytes, intent: ImportFile, errand: Errand, progress: Progress) -> Outcome:
    intent, key = _with_answer(intent), (errand.thread.id, intent.file_id)
    if intent.answered.get("unproven") == _LEAVE:
        unlocking.take(key)
        return Reply(text=errand.say("import.left"))
    named = named_account(intent.caption, errand.context)
    currency = named.currency if named else errand.context.book.currency
    source: Source | ExportFile | None = unlocking.take(key) if intent.answered or intent.options else None
    try:
        source = source or await asyncio.to_thread(_load, content, intent.password)
        found = await asyncio.to_thread(_read, source, currency, errand.context.calendar.today, intent.answered)
        return await _stage(found, intent, errand, progress)
    except Ambiguous as doubt:
        if source and not isinstance(source, ExportFile) and is_pdf(content):
            unlocking.keep(key, source)
        return _ask(doubt, intent, errand.say)
    except StatementError as error:
        if error.reason == "password":
            question = errand.say("file.wrong_password" if intent.password else "file.password")
            return Ask(intent.model_copy(update={"password": ""}), "password", question)
        raise _refusal(error) from None
    except InvalidExportError as error:
        raise RefusalError(f"restore.{error.reason}", place=error.place, value=shortened(error.value, 60)) from None
    except TooLargeError:
        raise RefusalError("file.sums_too_large") from None


async def _stage(found: Statement | ExportFile, intent: ImportFile, errand: Errand, progress: Progress) -> FinishImport:
    if isinstance(found, Statement) and found.pages and found.warnings:
        choose("unproven", [Option(_TAKE), Option(_LEAVE)], intent.answered, unproven_reading(found, errand.say))
    async with stage(errand.database, errand.thread, progress) as staging:
        done = FinishImport(staged_id=staging.action_id, name=intent.name, answers=intent.answers)
        if isinstance(found, Statement):
            placed = await stage_statement(found, intent.caption, intent.answered, staging, errand)
            report, attachment = await asyncio.to_thread(statement_report, found, placed, errand.say)
            review = Review(differences=placed.differences, closing=_closing(found, placed))
            changes = {"review": review, "withdrawn": placed.rows.withdrawn, "digits": _digits(found, placed)}
            return done.model_copy(update={"report": report, "attachment": attachment, **changes})
        restored = await stage_export(found, staging, errand.context.calendar.today)
        return done.model_copy(update={"report": restore_report(restored, errand.say), "settings": restored.settings})


def _closing(statement: Statement, placed: Placed) -> Closing | None:
    if statement.closing is None or len(placed.homes) != 1:
        return None
    last_day = max(row.date for row in statement.rows)
    return Closing(account_id=placed.homes[0].id, day=last_day, minor=statement.closing.minor)


def _digits(statement: Statement, placed: Placed) -> dict[int, str]:
    """So that the next statement finds the account with no question."""
    digits = statement.last_digits if placed.rows.new else None
    return {home.id: digits for home in placed.homes if digits and not home.digits and home.type != "cash"}


def _with_answer(intent: ImportFile) -> ImportFile:
    """A number that is no option's leaves the question to be asked again."""
    meaning = dict(enumerate(intent.meanings, 1)).get(intent.choice or 0, {})
    return intent.model_copy(update={"answered": intent.answered | meaning, "choice": None})


def _refusal(error: StatementError) -> RefusalError:
    if error.reason == "unsupported":
        return RefusalError(f"file.unsupported.{error.detail}")
    most = int(error.detail or 0) // 2**20 if error.reason == "too_large_unpacked" else error.detail
    return RefusalError(f"file.{error.reason}", most=most)


def _load(content: bytes, password: str) -> Source | ExportFile:
    with unzipped(content) as file:
        is_an_export = is_json(file.read(_OPENING))
        file.seek(0)
        content = read_within_bounds(file) if is_an_export else read_bounded(file)
    return read_json(content) if is_an_export else load(content, password)


def _read(source: Source | ExportFile, currency: str, today: date, choices: Choices) -> Statement | ExportFile:
    if isinstance(source, ExportFile):
        return source
    if (transactions := own_transactions(source, today, choices)) is not None:
        return read_transactions(transactions)
    return read_statement(source, currency=currency, today=today, choices=choices)


def _ask(doubt: Ambiguous, intent: ImportFile, say: Voice) -> Ask:
    labels = [_label(doubt, option, say) for option in doubt.options]
    meanings: list[dict[str, str]] = [{doubt.question + doubt.about: option.value} for option in doubt.options]
    waiting = intent.model_copy(update={"options": labels, "meanings": meanings, "password": ""})
    lines = numbered(labels)
    buttons = labels if len(set(labels)) == len(labels) else lines
    text = "\n".join([_question(doubt, say), *lines])
    return Ask(waiting, "choice", text, {label: number for number, label in enumerate(buttons, 1)})


def _question(doubt: Ambiguous, say: Voice) -> str:
    if doubt.question == "unproven":
        return f"{doubt.example}\n\n{say('import.ask.unproven')}"
    return say(f"import.ask.{doubt.question}", example=mask_cards(doubt.example))


def _label(doubt: Ambiguous, option: Option, say: Voice) -> str:
    if doubt.question in ("date_order", "unsigned", "unproven"):
        return say(f"import.option.{option.value}")
    return shortened(mask_cards(option.shown), _LONGEST_LABEL) or option.value
