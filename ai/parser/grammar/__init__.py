"""What the frames share: where a clause ends, who did what, and whether it is in doubt."""
