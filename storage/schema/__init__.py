"""The tables, by subject. Each change here comes with a new migration."""

from storage.schema import books, files, memory, people, plans, queue, talk, usage, web
from storage.schema.base import metadata

UNDOABLE = [table for table in metadata.sorted_tables if table.info.get("undoable")]

__all__ = ["UNDOABLE", "books", "files", "memory", "metadata", "people", "plans", "queue", "talk", "usage", "web"]
