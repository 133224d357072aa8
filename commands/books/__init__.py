"""What is in the books: entries, accounts, debts and categories."""
