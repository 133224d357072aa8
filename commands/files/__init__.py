"""Statements and exports, in and out. The modules that read and write the files load on first use."""

from commands.files import exporting, importing, reconciling, shops

__all__ = ["exporting", "importing", "reconciling", "shops"]
