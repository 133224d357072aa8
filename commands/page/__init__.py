"""What the page and the API ask of the books."""
