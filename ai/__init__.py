"""Text and context in, typed intents and replies out."""
