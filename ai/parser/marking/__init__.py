"""From phrases and values to one run of words, each marked with what it can mean there."""
