"""The conversation: threads, messages, sessions, facts and their search."""
