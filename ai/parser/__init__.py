"""Daftar's own parser: tokens, spans, frames, then context. Pure functions, with "now" as an argument."""
