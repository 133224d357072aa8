"""The tables, by subject. Each change here comes with a new migration."""

from storage.schema import books, files, memory, people, plans, queue, talk, usage, web
from storage.schema.base import metadata

__all__ = ["books", "files", "memory", "metadata", "people", "plans", "queue", "talk", "usage", "web"]
