"""Runs the statements that come again and again straight on SQLite's driver.

SQLAlchemy still writes the SQL and converts the values. What is spared is its setting up of each run, which
takes twice as long as SQLite does over a short statement.
"""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from typing import Any, cast
from weakref import WeakKeyDictionary

from sqlalchemy import Connection, Dialect, Insert, Update
from sqlalchemy.engine.result import IteratorResult, SimpleResultMetaData
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql.selectable import GenerativeSelect

Statement = GenerativeSelect | Insert | Update
Values = Mapping[str, Any]
Conversions = Sequence[tuple[int, Callable[[Any], Any]]]


class _Result(IteratorResult[Any]):
    rowcount = 0


class _Prepared:
    def __init__(self, statement: Statement, names: Sequence[str], dialect: Dialect) -> None:
        compiled = statement.compile(dialect=dialect, column_keys=list(names))
        self.is_fixed = not (compiled.post_compile_params or compiled.literal_execute_params or compiled.prefetch)
        self._sql, self._order = compiled.string, compiled.positiontup or []
        binds = {name: compiled.binds[name] for name in self._order}
        self._constants = {name: bind.effective_value for name, bind in binds.items() if not bind.required}
        taken = (binds[name].type.dialect_impl(dialect).bind_processor(dialect) for name in self._order)
        given = (one.type.dialect_impl(dialect).result_processor(dialect, None) for one in statement.exported_columns)
        self._inward, self._outward = ([(at, one) for at, one in enumerate(way) if one] for way in (taken, given))
        self._columns: SimpleResultMetaData | None = None

    def run(self, driver: sqlite3.Connection, rows: Sequence[Values]) -> _Result:
        bound = [
            _converted(list(map({**self._constants, **row}.__getitem__, self._order)), self._inward) for row in rows
        ]
        cursor = sqlite3.Cursor(driver)
        try:
            cursor = cursor.executemany(self._sql, bound) if bound[1:] else cursor.execute(self._sql, bound[0])
            found = cursor.fetchall()
        except sqlite3.Error as error:
            raise DBAPIError.instance(self._sql, None, error, sqlite3.Error) from error
        self._columns = self._columns or SimpleResultMetaData([name for name, *_ in cursor.description or ()])
        result = _Result(self._columns, iter([tuple(_converted(list(row), self._outward)) for row in found]))
        result.rowcount = cursor.rowcount
        return result


class Statements:
    """A statement is prepared when the same object is run a second time, as only one that is built once is."""

    def __init__(self, plain: Connection) -> None:
        self._plain = plain
        self.driver = cast(sqlite3.Connection, plain.connection.driver_connection)
        self._seen: WeakKeyDictionary[Statement, dict[tuple[str, ...], _Prepared]] = WeakKeyDictionary()

    def run(self, statement: Any, values: Values | Sequence[Values] | None) -> Any:
        rows = values if isinstance(values, Sequence) else [values or {}]
        if rows and isinstance(statement, Statement) and not (rows[1:] and statement.exported_columns):
            if (forms := self._seen.get(statement)) is None:
                self._seen[statement] = {}
            else:
                if (names := tuple(rows[0])) not in forms:
                    forms[names] = _Prepared(statement, names, self._plain.dialect)
                if forms[names].is_fixed:
                    return forms[names].run(self.driver, rows)
        return self._plain.execute(statement, values)


def _converted(values: list[Any], conversions: Conversions) -> list[Any]:
    for at, convert in conversions:
        values[at] = convert(values[at])
    return values
