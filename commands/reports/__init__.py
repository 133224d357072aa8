"""Figures read from the books: questions, charts and digests."""
