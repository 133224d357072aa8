"""One module a subject. A frame is a function that reads a clause as an intent, or returns None if it is not one."""
