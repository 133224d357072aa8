"""The web chat: one page and a WebSocket, on the same turn as the other channels."""
