"""The records, the schema and every query."""
