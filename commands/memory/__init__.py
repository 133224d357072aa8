"""Memory beyond the last messages: facts, search, sessions, recaps and erasing."""

from commands.memory import erasing, facts, recall, recaps, search, sessions

__all__ = ["erasing", "facts", "recall", "recaps", "search", "sessions"]
