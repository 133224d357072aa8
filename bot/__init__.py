"""The command line, the turn, and the channels that carry it."""
