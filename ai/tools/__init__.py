"""Intents as the model's tools: the schema comes from the class, and the class checks what comes back."""
