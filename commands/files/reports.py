"""What an import tells the user."""

from collections.abc import Sequence
from datetime import date

from ai.masking import mask_cards
from ai.statements import Skipped, Statement
from commands.files.placing import Placed
from commands.turn.voice import Voice, shortened
from storage.calendar import Period
from storage.money import Money, totals
from storage.records import Entry
from storage.restore.run import Restored

_SKIPPED_SHOWN = 20
_ROWS_SHOWN = 5
_VALUE_SHOWN = 60


def statement_report(statement: Statement, placed: Placed, say: Voice) -> tuple[str, str]:
    """The reply, and the text of a file that names the skipped rows, if they are too many for the reply."""
    rows = placed.rows
    lines = _added(rows.new, placed, say) if rows.new else [say("import.nothing_new")]
    counts = {"import.seen": rows.seen, "import.matched": len(rows.matched), "import.withdrawn": len(rows.withdrawn)}
    counts["import.deleted"] = rows.deleted
    lines += [say(key, rows=count) for key, count in counts.items() if count]
    if rows.matched and rows.new:
        lines += [say("import.lacked"), *_rows([(one.date, one.note, one.amount) for one in rows.new], say)]
    if not statement.pages and (ignored := [row.line for row in statement.ignored]):
        lines.append(say("import.ignored", lines=_some(ignored)))
    if statement.assumed_day_first and rows.new:
        lines.append(say("import.day_first"))
    lines += _proof(statement, say)
    # The closing balance says more of the statement's own account.
    unknown = [account for account in placed.opened if statement.closing is None or account not in placed.homes]
    lines += [say("account.started", account=account) for account in unknown]
    skipped = [_skipped(row, statement, say) for row in statement.skipped]
    if skipped:
        lines += ["", say("import.skipped", rows=len(skipped)), *skipped[:_SKIPPED_SHOWN]]
    if len(skipped) <= _SKIPPED_SHOWN:
        return "\n".join(lines), ""
    return "\n".join([*lines, say("import.skipped_in_file")]), "\n".join(skipped)


def unproven_reading(statement: Statement, say: Voice) -> str:
    """Where it first fails to add up, the rows that lead there, and what all of them come to."""
    line = statement.warnings[0].line
    leading = [(row.date, row.description, row.amount) for row in statement.rows if row.line <= line][-_ROWS_SHOWN:]
    sums = {
        way: totals([abs(row.amount) for row in statement.rows if row.amount.minor * sign > 0]) or 0
        for way, sign in (("paid", -1), ("received", 1))
    }
    read = say("import.read", rows=len(statement.rows), **sums)
    return "\n".join([*_proof(statement, say), *_rows(leading, say), read])


def restore_report(restored: Restored, say: Voice) -> str:
    lines = [f"• {say(f'restore.list.{name}')}: {say.write(n)}" for name, n in restored.added.items() if n]
    lines += [f"• {say('restore.settings')}"] if restored.settings else []
    lines += [say("restore.balanced", accounts=restored.balanced)] if restored.balanced else []
    if not lines:
        return say("import.nothing_new")
    known = [say("restore.known", rows=restored.known)] if restored.known else []
    return "\n".join([say("restore.done"), *lines, *known])


def _proof(statement: Statement, say: Voice) -> list[str]:
    if not (gaps := statement.warnings):
        return [say("import.proven")] if statement.is_proven else [say("import.unchecked")] if statement.pages else []
    first = say(
        "import.gap", place=_place(gaps[0].line, statement, say), stated=gaps[0].stated, expected=gaps[0].expected
    )
    return [first, *([say("import.more_gaps", rows=len(gaps) - 1)] if gaps[1:] else [])]


def _place(line: int, statement: Statement, say: Voice) -> str:
    return say("import.page", page=statement.pages[line]) if statement.pages else say("import.line", line=str(line))


def _rows(rows: Sequence[tuple[date, str, Money]], say: Voice) -> list[str]:
    shown = [(day, shortened(mask_cards(words), _VALUE_SHOWN), amount) for day, words, amount in rows[:_ROWS_SHOWN]]
    return [*("• " + " · ".join(map(say.write, row)) for row in shown), *(["…"] if rows[_ROWS_SHOWN:] else [])]


def _added(new: Sequence[Entry], placed: Placed, say: Voice) -> list[str]:
    """`new` is oldest first."""
    period = say.period(Period(new[0].date, new[-1].date))
    lines = [say("import.done", count=len(new), accounts=placed.homes, period=period)]
    for kind in ("expense", "income", "refund", "transfer"):
        if amounts := [entry.amount for entry in new if entry.kind == kind]:
            lines.append("• " + say(f"import.sum.{kind}", amounts=totals(amounts), rows=len(amounts)))
    return lines


def _skipped(row: Skipped, statement: Statement, say: Voice) -> str:
    reason = say(f"import.fault.{row.reason}")
    return "• " + say(
        "import.skipped_row",
        place=_place(row.line, statement, say),
        reason=reason,
        value=shortened(row.value, _VALUE_SHOWN),
    )


def _some(lines: Sequence[int]) -> list[str]:
    return [*map(str, lines[:_SKIPPED_SHOWN]), *(["…"] if lines[_SKIPPED_SHOWN:] else [])]
