"""The learned part: each clause's act and traits, and each word's role, with their probabilities."""
