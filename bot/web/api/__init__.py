"""The JSON API, of which the page is a client. docs/api.md describes it."""
