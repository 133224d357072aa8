"""What is yet to come: budgets, goals, recurring entries and digests."""
