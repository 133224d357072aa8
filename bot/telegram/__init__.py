"""The Telegram channel."""

import sys

# python-telegram-bot imports httpx, which would load its own command line, with click, rich and pygments.
sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
