"""Memory beyond the last messages: facts, search, sessions, recaps and erasing."""
