"""One turn, the same for every channel, from its arrival to its delivery."""
