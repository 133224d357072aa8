"""Messages from banks and wallets, read by the structure that they share."""

from ai.parser.bank.message import read_bank_messages, read_posted

__all__ = ["read_bank_messages", "read_posted"]
