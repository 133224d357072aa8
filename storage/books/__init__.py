"""Accounts and entries: writing them, finding them and taking them back."""
