"""Messages from banks and wallets, read by the structure that they share."""

from ai.parser.bank.message import read_bank_messages

__all__ = ["read_bank_messages"]
