class BooksError(Exception):
    """The books refuse an operation. `key` is a code for the reason, such as "entry.gone"."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key, self.values = key, values
