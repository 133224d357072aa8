"""A turn keeps what it referred to. Stored questions and references to entries take their present form."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

THREADS = sa.table("threads", sa.column("id"), sa.column("dialogue"))
TURNS = sa.table("turns", sa.column("id"), sa.column("request"), sa.column("reply"), sa.column("buttons", sa.JSON))
MEASURES = {"total": "sum", "biggest": "largest", "average": "mean", "breakdown": "sum"}
AIMED = ("correct_entry", "delete_entry", "show_entry")


def upgrade() -> None:
    op.add_column("turns", sa.Column("trace", sa.JSON(none_as_null=True)))
    connection = op.get_bind()
    for thread_id, stored in connection.execute(sa.select(THREADS)).all():
        dialogue = _current(json.loads(stored))
        dialogue |= {"focus": dialogue["entries"][-1:]} if dialogue.get("entries") else {}
        connection.execute(THREADS.update().where(THREADS.c.id == thread_id).values(dialogue=json.dumps(dialogue)))
    offering = sa.or_(*(sa.cast(TURNS.c.buttons, sa.Text).like(f'%"{key}"%') for key in ("query", *AIMED)))
    for turn in connection.execute(sa.select(TURNS).where(offering | TURNS.c.request.is_not(None))).all():
        texts = {name: getattr(turn, name) for name in ("request", "reply")}
        values: dict[str, Any] = {name: json.dumps(_current(json.loads(text))) for name, text in texts.items() if text}
        values |= {"buttons": _current(turn.buttons)} if turn.buttons else {}
        connection.execute(TURNS.update().where(TURNS.c.id == turn.id).values(values))


def _current(value: Any) -> Any:
    if isinstance(value, list):
        return [_current(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get("field") == "account" and value["intent"]["intent"] == "query":
        return None  # a question about entries asks for no account now
    if value.get("intent") == "query":
        return _query(value)
    if value.get("intent") in AIMED and (day := value.get("target", {}).pop("date", None)):
        value["target"]["period"] = {"start": day, "end": day}
    return {name: _current(item) for name, item in value.items()}


def _query(old: dict[str, Any]) -> dict[str, Any]:
    """A later page of a list begins the list again."""
    measure, kind = old.get("measure", "total"), old.get("kind", "expense")
    lists = {"words": "words", "account": "accounts", "apart_from": "not_categories"}
    lists |= {} if "words" in old else {"category": "categories"}
    where: dict[str, Any] = {name: old[name] for name in ("period", "ever", "above") if name in old}
    where |= {plural: [old[name]] for name, plural in lists.items() if name in old}
    return {
        "intent": "query",
        "where": where | {"kinds": [] if kind == "all" else [kind]},
        "measure": "net" if (measure, kind) == ("total", "all") else MEASURES.get(measure, measure),
        "per": "day" if measure == "average" else None,
        "by": "category" if measure == "breakdown" else None,
        "limit": old.get("limit"),
        "against": {"period": old["against"]} if "against" in old else None,
    }
