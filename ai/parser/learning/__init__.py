"""Training the tagger on the corpus, and scoring it on writers that it never saw."""
