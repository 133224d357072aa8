"""What is to come: budgets, goals, shortcuts and recurring entries."""
