"""How SQLite is driven, and how an outage is told from a mistake."""
