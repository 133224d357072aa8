"""Each reads one kind of value from tokens: a number, a sum, a day, a period, a category."""
