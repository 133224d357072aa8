"""Transactions of several entries, categories as rows, payees, tags, stated balances and a group's partners."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
BUILT_IN = (
    "bills business education entertainment food gifts groceries health housing other personal salary shopping "
    "transport travel"
)
MOST_SHARING = 20
FILED = ("entries", "budgets", "schedules", "shortcuts")
CHANGES = sa.table(
    "changes", *map(sa.column, ("id", "action_id", "table_name", "row_id")), sa.column("before", sa.JSON)
)
TURNS = sa.table("turns", sa.column("id"), sa.column("action_id"), sa.column("buttons", sa.JSON))
Row = dict[str, Any]


def upgrade() -> None:
    _add_tables()
    _add_columns()
    _make_categories()
    _refer_to_categories()
    for table in FILED:
        op.execute(f"ALTER TABLE {table} DROP COLUMN category")
    _join_split_bills()
    _state_balances()
    _date_closing_buttons()
    op.execute(
        """UPDATE entries SET origin = CASE WHEN fingerprint LIKE 'recurring:%' THEN 'recurring'
        WHEN fingerprint LIKE 'balance:%' THEN 'restored'
        WHEN substr(fingerprint, 1, 3) IN ('in:', 'in#') OR substr(fingerprint, 1, 4) IN ('out:', 'out#')
        THEN 'statement' ELSE 'bank' END WHERE fingerprint IS NOT NULL"""
    )
    op.execute(
        """INSERT INTO partners (book_id, user_id, after_id) SELECT book_id, threads.user_id, 0
        FROM threads JOIN books ON books.id = book_id WHERE books.chat IS NOT NULL
        GROUP BY book_id, threads.user_id ORDER BY min(threads.id)"""
    )


def _add_tables() -> None:
    def reference(name: str, parent: str, *, nullable: bool = False, index: bool = True) -> sa.Column[int]:
        return sa.Column(name, ID, sa.ForeignKey(f"{parent}.id", ondelete="CASCADE"), nullable=nullable, index=index)

    def create(name: str, *columns: Any) -> None:
        op.create_table(name, sa.Column("id", ID, primary_key=True), *columns, sqlite_autoincrement=True)

    create(
        "partners",
        reference("book_id", "books", index=False),
        sa.Column("user_id", ID, nullable=False),
        sa.Column("after_id", ID, nullable=False),
        sa.UniqueConstraint("book_id", "user_id"),
    )
    create(
        "categories",
        reference("book_id", "books"),
        reference("action_id", "actions", nullable=True),
        sa.Column("live", sa.Boolean(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("parent_id", ID),
    )
    create(
        "assertions",
        reference("book_id", "books"),
        reference("action_id", "actions"),
        sa.Column("live", sa.Boolean(), nullable=False),
        reference("account_id", "accounts"),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("currency", sa.Text(), nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("after_id", ID, nullable=False),
        reference("entry_id", "entries", nullable=True),
    )


def _add_columns() -> None:
    def with_default(name: str, kind: Any, default: Any) -> sa.Column[Any]:
        return sa.Column(name, kind, nullable=False, server_default=default)

    added: dict[str, list[sa.Column[Any]]] = {
        "changes": [sa.Column("other_ids", sa.JSON()), with_default("taking_back", sa.Boolean(), sa.false())],
        "accounts": [
            sa.Column("credit_limit", sa.BigInteger()),
            *(sa.Column(name, sa.Integer()) for name in ("statement_day", "due_day")),
            sa.Column("stated_on", sa.Date()),
            sa.Column("member_id", ID),
        ],
        "entries": [
            *(sa.Column(name, sa.Text()) for name in ("payee", "payee_key", "foreign_currency", "role")),
            *(sa.Column(name, sa.BigInteger()) for name in ("foreign_amount", "bill")),
            with_default("tags", sa.Text(), ""),
            with_default("origin", sa.Text(), "typed"),
            with_default("estimated", sa.Boolean(), sa.false()),
            *(sa.Column(name, ID) for name in ("part_of", "place")),
        ],
    }
    for table, columns in added.items():
        for column in columns:
            op.add_column(table, column)
    # In place: to copy a table, SQLite would drop the old one, and with it all that refers to it.
    kind = ID.compile(op.get_bind().dialect)
    for table in (*FILED, "terms"):
        key = f"CONSTRAINT fk_{table}_category_id REFERENCES categories (id) ON DELETE CASCADE"
        op.execute(f"ALTER TABLE {table} ADD COLUMN category_id {kind} {key}")
        op.create_index(f"ix_{table}_category_id", table, ["category_id"])
    for name, names in (("parts", ["part_of"]), ("fingerprinted", ["book_id", "fingerprint"])):
        is_set = sa.text(f"{names[-1]} IS NOT NULL")
        op.create_index(name, "entries", names, sqlite_where=is_set, postgresql_where=is_set)


def _make_categories() -> None:
    """One for each name that a book has ever used, so that its undo history can refer to them."""
    for name in BUILT_IN.split():
        _run("INSERT INTO categories (book_id, live, name) SELECT id, true, :name FROM books", name=name)
    named = [
        *_run("SELECT book_id, phrase, action_id, live FROM terms WHERE kind = 'category' ORDER BY live DESC, id DESC"),
        *_run("SELECT book_id, value, action_id, live FROM terms WHERE kind = 'word'"),
    ]
    for table in FILED:
        named += _run(f"SELECT book_id, category, min(action_id), live FROM {table} GROUP BY book_id, category, live")
    named += [(book_id, row.before["category"], row.action_id, False) for book_id, row in _refilings()]
    found: dict[tuple[int, str], Row] = {}
    # An unfinished import is deleted later with all that is its own, so it must own no category that others use.
    staged = {action_id for (action_id,) in _run("SELECT action_id FROM stagings")}
    for book_id, name, action_id, live in sorted(named, key=lambda row: row[2] in staged):
        if name and name not in BUILT_IN.split():
            row = found.setdefault((book_id, name), {"book": book_id, "name": name, "action": action_id, "live": False})
            row["live"] |= bool(live)
    for row in sorted(found.values(), key=lambda row: row["action"]):
        _run("INSERT INTO categories (book_id, action_id, live, name) VALUES (:book, :action, :live, :name)", **row)


def _refer_to_categories() -> None:
    its_own = "(SELECT id FROM categories WHERE categories.book_id = {0}.book_id AND categories.name = {0}.{1})"
    for table in FILED:
        op.execute(f"UPDATE {table} SET category_id = {its_own.format(table, 'category')} WHERE category IS NOT NULL")
    op.execute(f"UPDATE terms SET category_id = {its_own.format('terms', 'value')}, value = '' WHERE kind = 'word'")
    ids = {(book_id, name): row_id for row_id, book_id, name in _run("SELECT id, book_id, name FROM categories")}
    refiled = []
    for book_id, change in _refilings():
        before = dict(change.before)
        before["category_id"] = ids.get((book_id, before.pop("category")))
        refiled.append({"change": change.id, "before": before})
    if refiled:
        op.get_bind().execute(CHANGES.update().where(CHANGES.c.id == sa.bindparam("change")), refiled)
    for term_id, book_id, name in _run(
        """SELECT DISTINCT terms.id, book_id, phrase FROM terms
        JOIN changes ON table_name = 'terms' AND row_id = terms.id WHERE kind = 'category'"""
    ):
        move = (
            "UPDATE changes SET table_name = 'categories', row_id = :new WHERE table_name = 'terms' AND row_id = :old"
        )
        _run(move, new=ids.get((book_id, name), 0), old=term_id)
    op.execute("DELETE FROM terms WHERE kind = 'category'")


def _refilings() -> Iterator[tuple[int, sa.Row[Any]]]:
    actions = sa.table("actions", sa.column("id"), sa.column("book_id"))
    query = sa.select(CHANGES, actions.c.book_id).join(actions, actions.c.id == CHANGES.c.action_id)
    for change in op.get_bind().execute(query.where(CHANGES.c.table_name.in_(FILED))).all():
        if "category" in change.before:
            yield change.book_id, change


def _join_split_bills() -> None:
    """A split was saved as equal loans, and then the user's own share, all with one note, day and account."""
    rows = _run(
        """SELECT * FROM entries WHERE action_id IN (SELECT action_id FROM entries WHERE kind = 'loan')
        AND fingerprint IS NULL ORDER BY action_id, id"""
    )
    now = {row.id: row for row in rows}
    first = {row.id: row._asdict() | {"date": str(row.date)} for row in rows}
    of_entries = sa.select(CHANGES).where(CHANGES.c.table_name == "entries").order_by(CHANGES.c.id.desc())
    for change in op.get_bind().execute(of_entries).all() if rows else ():
        first.get(change.row_id, {}).update(change.before)
    for _, made in groupby(first.values(), lambda row: row["action_id"]):
        for own, loans in _split_bills(list(made)):
            main = now[own["id"]]
            # One that has since been deleted or changed apart from the others stays apart.
            for part in (now[loan["id"]] for loan in loans):
                if (part.live, part.currency, main.kind) == (main.live, main.currency, "expense"):
                    _run("UPDATE entries SET part_of = :main, role = 'share' WHERE id = :id", main=main.id, id=part.id)


def _split_bills(made: Sequence[Row]) -> Iterator[tuple[Row, list[Row]]]:
    for at, own in enumerate(made):
        loans: list[Row] = []
        for row in reversed(made[max(at - MOST_SHARING, 0) : at]) if own["kind"] == "expense" else ():
            is_alike = all(row[name] == own[name] for name in ("note", "date", "currency", "source_id"))
            if row["kind"] != "loan" or not is_alike or (loans and row["amount"] != loans[0]["amount"]):
                break
            loans.append(row)
        if loans and (own["note"] or 0 <= own["amount"] - loans[0]["amount"] <= len(loans) or _was_a_split(own)):
            yield own, loans


def _was_a_split(own: Row) -> bool:
    told = """SELECT 1 FROM actions JOIN messages ON messages.user_id = actions.user_id AND messages.at = actions.at
        WHERE actions.id = :id AND CAST(details AS TEXT) LIKE '%"split_bill"%'"""
    return bool(_run(told, id=own["action_id"]))


def _state_balances() -> None:
    """Each correction of a balance now asserts what the account held after it, so no balance moves."""
    corrections = defaultdict(list)
    for row in _run("SELECT * FROM entries WHERE kind = 'adjustment' AND live AND fingerprint IS NULL ORDER BY id"):
        corrections[row.source_id or row.target_id].append(row)
    held = """SELECT sum(CASE WHEN source_id = :account THEN -amount ELSE coalesce(received, amount) END) FROM entries
        WHERE live AND (source_id = :account OR target_id = :account)
        AND (kind = 'opening' OR date < :day OR (date = :day AND id <= :id))"""
    add = """INSERT INTO assertions (book_id, action_id, live, account_id, amount, currency, date, after_id, entry_id)
        SELECT book_id, action_id, live, :account, :held, currency, date, id, id FROM entries WHERE id = :id"""
    for account_id, rows in corrections.items():
        for row in rows:
            _run(
                add,
                account=account_id,
                id=row.id,
                held=int(_run(held, account=account_id, day=row.date, id=row.id)[0][0]),
            )
    op.execute("UPDATE accounts SET stated_on = (SELECT max(date) FROM assertions WHERE account_id = accounts.id)")


def _date_closing_buttons() -> None:
    """A statement's button held what the account should have at the import. It now holds as of then."""
    offering = sa.select(TURNS).where(sa.cast(TURNS.c.buttons, sa.Text).like('%"set_balance"%'))
    for turn in op.get_bind().execute(offering).all():
        buttons = [button | {"intent": _dated(button["intent"], turn.action_id)} for button in turn.buttons]
        op.get_bind().execute(TURNS.update().where(TURNS.c.id == turn.id).values(buttons=buttons))


def _dated(intent: Row, action_id: int | None) -> Row:
    if intent["intent"] != "set_balance" or intent.get("answers") or not {"account", "balance"} <= set(intent):
        return intent
    found = _run(
        """SELECT accounts.id, at,
            (SELECT max(id) FROM entries WHERE book_id = actions.book_id AND action_id <= actions.id),
            (SELECT max(date) FROM entries WHERE book_id = actions.book_id AND action_id <= actions.id)
        FROM accounts JOIN actions ON actions.book_id = accounts.book_id
        WHERE actions.id = :action AND name = :name AND live AND type <> 'debt'""",
        action=action_id,
        name=intent["account"],
    )
    if not found or not found[0][2]:
        return intent
    account_id, at, after_id, last_day = found[0]
    # The figure was written with all of its currency's decimals.
    minor = int(intent["balance"].replace(".", ""))
    day = max(str(at)[:10], str(last_day))
    return {"intent": "accept_closing", "account_id": account_id, "day": day, "minor": minor, "after_id": after_id}


def _run(statement: str, **values: Any) -> list[Any]:
    result = op.get_bind().execute(sa.text(statement), values)
    return list(result) if result.returns_rows else []
